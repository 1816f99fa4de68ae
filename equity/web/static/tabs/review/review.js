// Hand histories into the database, and the report of all its hands in a frame.

import { get, insist, NO_ANSWER, Refusal, request } from "../../core/api.js";
import { Asker } from "../../core/asker.js";
import { element, fill, find, markStale, say, targetOf } from "../../core/dom.js";
import { plural, quote, sentence } from "../../core/format.js";
import { keepReport, state, update, watch } from "../../core/state.js";
import { flagAmong } from "../../widgets/fields.js";
import { FIELDS, form, settings, showSettings, showStoredNames, toKeep } from "./form.js";

const MOST_REASONS = 5;
const note = find("#review-note");
const report = find("#report");
const chooser = find("[name=files]");
let files = [];
let asked = []; // the settings of the latest review
let framed = "";
let [isInSight, isAsking] = [false, false];

const nameOf = (chosen) => (chosen.length === 1 ? quote(chosen[0].name) : plural(chosen.length, "file"));

function refused(refusal) {
  isAsking = false;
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
    say(note, files.length ? `Reviewing ${nameOf(files)}…` : "Reviewing your hands…");
  },
  slow: (reason) => say(note, reason),
  refused,
  answered({ report: path, hands, tournaments, imported: { skip_causes: causes }, said, fruitless }) {
    const [wasDrop, named] = [files.length > 0, nameOf(files)];
    [files, isAsking] = [[], false];
    say(note, wasDrop ? `${named}: ${said}` : "");
    markStale([report], false);
    lookUp();
    if (!fruitless && (hands || tournaments.length)) return keepReport(path.split("/").at(-1), asked);
    if (!wasDrop) return refused(new Refusal("Choose some files first.", "files"));
    const reasons = causes.slice(0, MOST_REASONS).map(({ count, example: { file, reason } }) =>
      `${file}: ${reason}${count > 1 ? `, and ${(count - 1).toLocaleString("en")} more like it` : ""}`);
    const rest = causes.slice(MOST_REASONS).reduce((sum, { count }) => sum + count, 0);
    const more = rest ? [`And ${rest} more.`] : [];
    refused(new Refusal(["No hands were found.", ...reasons, ...more].join("\n"), "files"));
  },
});

function review() {
  const question = settings();
  for (const file of files) question.append("files", file);
  [isAsking, asked] = [true, toKeep()];
  asker.ask(question);
}

/** Say what the database holds, and where. Returns that, or null if it cannot be told. */
async function lookUp() {
  const found = await insist(() => get("/api/database"), () => isInSight, (outage) => say(note, outage.message));
  if (found instanceof Refusal) {
    say(note, sentence(found.message));
    return null;
  }
  showStoredNames(found.heroes);
  const kept = found.bytes ? `${plural(found.hands, "hand")} kept` : "Hands will be kept";
  say(find("#stored"), `${kept} in ${found.path}. To forget them all, delete that file.`);
  return found;
}

/** The hands may have changed since the last report, or there may be none after a restart. */
async function arrive() {
  const found = await lookUp();
  if (found && (found.hands || found.tournaments) && !isAsking && !state.report.startsWith(found.revision)) review();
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
  if (!outcome.ok) return isAsking || ((await lookUp())?.hands ? review() : say(note, sentence(outcome.message))); // only the latest are kept
  if (note.textContent === NO_ANSWER) say(note, "");
  const onload = ({ target }) => acceptDrops(target.contentWindow);
  fill(report, element("iframe", { src, title: "Hand review", onload }));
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
  showSettings(state.settings);
  const hasArrived = state.tab === "review" && !isInSight;
  isInSight = state.tab === "review";
  if (hasArrived) arrive();
  if (!isInSight || state.report === framed) return;
  framed = state.report;
  fill(report);
  if (framed) frame(framed);
});
