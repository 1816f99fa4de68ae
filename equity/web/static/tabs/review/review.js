// Hand histories in, the report in a frame.

import { insist, Refusal, request } from "../../core/api.js";
import { Asker } from "../../core/asker.js";
import { element, fill, find, markStale, say, targetOf } from "../../core/dom.js";
import { plural, sentence } from "../../core/format.js";
import { state, update, watch } from "../../core/state.js";
import { flagAmong } from "../../widgets/fields.js";
import { FIELDS, form, settings } from "./form.js";

const MOST_REASONS = 5;
const note = find("#review-note");
const report = find("#report");
const chooser = find("[name=files]");
let files = [];
let framed = "";

function refused(refusal) {
  const kept = find("iframe", report) && "The report below is still the earlier one.";
  const unplaced = flagAmong(FIELDS, refusal);
  const folded = find("details:not([open]):has([aria-invalid=true]) summary", form);
  const hint = folded && `Under “${folded.textContent}”: ${refusal.message}`;
  say(note, [unplaced, hint, kept].filter(Boolean).join("\n"));
  markStale([report], false);
}

const asker = new Asker("/api/review", {
  waiting() {
    markStale([report], true);
    flagAmong(FIELDS, null);
    say(note, `Reviewing ${plural(files.length, "file")}…`);
  },
  slow: (reason) => say(note, reason),
  refused,
  answered({ report: path, hands, tournaments, skipped }) {
    say(note, "");
    markStale([report], false);
    if (hands || tournaments.length) return update({ report: path.split("/").at(-1) });
    const reasons = skipped.slice(0, MOST_REASONS).map(({ file, reason }) => `${file}: ${reason}`);
    const more = skipped.length > MOST_REASONS ? [`And ${skipped.length - MOST_REASONS} more.`] : [];
    refused(new Refusal(["No hands were found.", ...reasons, ...more].join("\n"), "files"));
  },
});

function review() {
  if (!files.length) return refused(new Refusal("Choose some files first.", "files"));
  const question = settings();
  for (const file of files) question.append("files", file);
  say(find("#chosen"), files.length === 1 ? files[0].name : plural(files.length, "file"));
  asker.ask(question);
}

/** The files at a dropped entry, which may be a folder. */
async function filesAt(entry) {
  if (entry.isFile) return [await new Promise((...settle) => entry.file(...settle))];
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    const entries = await new Promise((...settle) => reader.readEntries(...settle));
    if (!entries.length) return found;
    found.push(...(await Promise.all(entries.map(filesAt))).flat());
  }
}

async function drop(event) {
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  if (!items.length) return;
  event.preventDefault();
  form.classList.remove("dropping");
  update({ tab: "review" });
  try {
    const found = items.map((item) => (item.webkitGetAsEntry() ? filesAt(item.webkitGetAsEntry()) : item.getAsFile()));
    files = (await Promise.all(found)).flat();
    review();
  } catch (fault) {
    refused(new Refusal(`What was dropped cannot be read: ${/** @type {Error} */ (fault).message}`, "files"));
  }
}

function acceptDrops(/** @type {Window} */ target) {
  target.addEventListener("drop", drop);
  target.addEventListener("dragleave", () => form.classList.remove("dropping"));
  target.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("dropping");
  });
}

/** A new frame each time, since pointing an old one elsewhere would add to the history. */
async function frame(name) {
  const src = `/reports/${name}`;
  const outcome = await insist(() => request(src), () => name === framed, (outage) => say(note, outage.message));
  outcome.body?.cancel();
  if (name !== framed) return;
  say(note, outcome.ok ? "" : sentence(outcome.message)); // the server keeps only the latest
  const onload = ({ target }) => acceptDrops(target.contentWindow);
  fill(report, outcome.ok && element("iframe", { src, title: "Hand review", onload }));
}

acceptDrops(window);
form.oninput = (event) => {
  if (!find(`[name="${targetOf(event).name}"][aria-invalid=true]`, form)) return;
  flagAmong(FIELDS, null);
  say(note, "Press Review to try again.");
};
form.onsubmit = (event) => {
  event.preventDefault();
  review();
};
chooser.onchange = () => {
  files = [...chooser.files ?? []];
  chooser.value = ""; // so that the same file can be chosen again
  review();
};

watch(() => {
  if (state.tab !== "review" || state.report === framed) return;
  framed = state.report;
  fill(report);
  if (framed) frame(framed);
});
