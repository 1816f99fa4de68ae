// Hand histories in, the report in a frame.

import { Asker, Refusal, request } from "./api.js";
import { element, fill, find, say } from "./dom.js";
import { flag, flagAmong } from "./fields.js";
import { plural, sentence } from "./format.js";
import { state, update, watch } from "./state.js";

const FIELDS = ["files", "hero", "range"];
const MOST_REASONS = 5;
const form = find("#review form");
const note = find("#review-note");
let files = [];
let framed = "";

function refused(refusal) {
  say(note, flagAmong(FIELDS, refusal));
}

const asker = new Asker("/api/review", {
  waiting() {
    fill(find("#report"));
    flagAmong(FIELDS, null);
    say(note, `Reviewing ${plural(files.length, "file")}…`);
  },
  refused,
  answered({ report, hands, skipped }) {
    say(note, "");
    if (hands) return update({ report: report.split("/").at(-1) });
    const reasons = skipped.slice(0, MOST_REASONS).map(({ file, reason }) => `${file}: ${reason}`);
    const more = skipped.length > MOST_REASONS ? [`And ${skipped.length - MOST_REASONS} more.`] : [];
    flag("files", ["No hands were found.", ...reasons, ...more].join("\n"));
  },
});

function review() {
  if (!files.length) return refused(new Refusal("Choose some files first.", "files"));
  const question = new FormData();
  for (const file of files) question.append("files", file);
  for (const name of ["hero", "range"]) question.append(name, form.elements[name].value.trim());
  say(find("#chosen"), files.length === 1 ? files[0].name : plural(files.length, "file"));
  if (state.report) update({ report: "" });
  asker.ask(question);
}

/** The files at a dropped entry, which may be a folder. */
async function filesAt(entry) {
  if (entry.isFile) return [await new Promise((...settle) => entry.file(...settle))];
  const [reader, found] = [entry.createReader(), []];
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
    flag("files", `What was dropped cannot be read: ${fault.message}`);
  }
}

function acceptDrops(target) {
  target.addEventListener("drop", drop);
  target.addEventListener("dragleave", () => form.classList.remove("dropping"));
  target.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("dropping");
  });
}

/** A new frame each time, since pointing an old one elsewhere would add to the history. */
async function frame(name) {
  const src = `/reports/${name}`;
  const outcome = await request(src).catch((refusal) => refusal); // the server keeps only the latest
  outcome.body?.cancel();
  if (name !== framed) return;
  say(note, outcome.ok ? "" : sentence(outcome.message));
  const onload = ({ target }) => acceptDrops(target.contentWindow);
  fill(find("#report"), outcome.ok && element("iframe", { src, title: "Hand review", onload }));
}

acceptDrops(window);
form.onsubmit = (event) => {
  event.preventDefault();
  review();
};
form.elements.files.onchange = ({ target }) => {
  files = [...target.files];
  target.value = ""; // so that the same file can be chosen again
  review();
};

watch(() => {
  if (state.tab !== "review" || state.report === framed) return;
  framed = state.report;
  fill(find("#report"));
  if (framed) frame(framed);
});
