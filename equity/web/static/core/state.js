// What the user has asked, kept in step with the address and its history.

import { BadAddress, doubtAbout, EXAMPLE, readAddress, writeAddress } from "./address.js";
import { find, say } from "./dom.js";
import { games } from "./games.js";

// A gesture reaches the address when it pauses: that slows a browser, which also limits how often.
const PAUSE_MS = 150;
const MOST_UNDONE = 200;
const VIEW = ["tab", "player", "shover", "caller", "solver_line", "solver_on", "fromExample"]; // a change to these keys is no edit
// An example's call belongs to its pot and risk, and goes when either is changed.
const FOLLOWS = { shove_call: ["shove_pot", "shove_risk"] };

/** `settings` are the fields of the form that made the report. */
export const state = { ...EXAMPLE, settings: /** @type {string[][]} */ ([]) };
/** @returns {Json} */
export const game = () => games.get(state.game);

const watchers = [];
/** @type {?object} */ let gesture = null; // of the latest change
/** @type {?object} */ let recorded = null; // the gesture that made the present entry in the history
/** @type {number | undefined} */ let timer;
let undoable = []; // the state before each edit, and that edit's gesture

/** Call `watcher` after every change. If the whole state came at once, it is told from where: the "address" or a "button". */
export const watch = (/** @type {(arrived: Arrival) => void} */ watcher) => watchers.push(watcher);

/** Tell the watchers of a change that the address does not hold. @param {Arrival} arrived */
export function refresh(arrived = null) {
  for (const watcher of watchers) watcher(arrived);
}

/** What an entry in the history keeps beside its address, so that a reload loses nothing. */
const unaddressed = () => ({ fromExample: state.fromExample, report: state.report, settings: state.settings });

/** Bring the address up to date. */
function record() {
  clearTimeout(timer);
  timer = undefined;
  const address = writeAddress(state);
  if (address === location.hash) return history.replaceState(unaddressed(), "");
  if (gesture !== null && gesture === recorded) history.replaceState(unaddressed(), "", address);
  else history.pushState(unaddressed(), "", address);
  recorded = gesture;
}

const alters = (changes, key) => key in changes && JSON.stringify(changes[key]) !== JSON.stringify(state[key]);

function remember(changes, run) {
  const edits = Object.keys(changes).some((key) => !VIEW.includes(key) && alters(changes, key));
  if (edits && (run === null || run !== undoable.at(-1)?.run)) undoable = [...undoable, { before: { ...state }, run }].slice(-MOST_UNDONE);
}

function change(changes, run, arrived) {
  if (timer && run !== gesture) record();
  gesture = run;
  Object.assign(state, changes);
  remarkOnAddress("", "");
  refresh(arrived);
  clearTimeout(timer);
  if (run === null) record();
  else timer = setTimeout(record, PAUSE_MS);
}

/** Changes in a row that are part of one `run`, such as a drag, are one step to undo, and one in the history. */
export function update(changes, /** @type {?object} */ run = null, /** @type {Arrival} */ arrived = null) {
  // Typing a value makes it the user's, even if the example had the same.
  const isEntered = (key) => (run === null ? alters(changes, key) : key in changes);
  const stale = state.fromExample.filter((key) => FOLLOWS[key]?.some(isEntered)).map((key) => [key, ""]);
  remember(changes, run);
  change({ fromExample: state.fromExample.filter((key) => !isEntered(key)), ...Object.fromEntries(stale), ...changes }, run, arrived);
}

export const loadExample = (values) => update({ ...values, fromExample: [...new Set([...state.fromExample, ...Object.keys(values)])] });

/** There is one review, of all the hands that are kept. So a new report is no step in the history, and no step goes back to an old one. */
export function keepReport(report, settings) {
  if (timer) record();
  Object.assign(state, { report, settings });
  if (state.tab) history.replaceState(unaddressed(), "", writeAddress(state));
  refresh();
}

export const canUndo = () => undoable.length > 0;

/** Take back the latest edit, on the tab where it was made. */
export function undo() {
  if (canUndo()) change({ ...undoable.pop().before, report: state.report, settings: state.settings }, null, "button");
}

/** A run of changes to `input` is one gesture, which ends when it loses focus or is let go. @param {HTMLInputElement | HTMLTextAreaElement} input */
export function onRun(input, handler) {
  let run = {};
  input.addEventListener("input", () => handler(input.value, run));
  for (const end of ["blur", "pointerup"]) input.addEventListener(end, () => (run = {}));
}

function remarkOnAddress(fault, doubt) {
  find("#bad-address").hidden = !fault;
  say(find("#bad-address span"), fault);
  say(find("#address-note"), doubt);
}

/** A link changes only what it speaks of. */
function linkedState() {
  const { report, ...found } = readAddress(location.hash, state);
  return { ...found, report: report || state.report };
}

/** That of a new page, a reload, or a step back or forward. A report that is open stays open. */
function revisitedState() {
  const [found, entry] = [readAddress(location.hash), history.state ?? {}];
  return { ...found, fromExample: entry.fromExample ?? found.fromExample, report: state.report || found.report || entry.report || "" };
}

/** Going back or forward is an edit like another, which can be undone. */
function arrive(/** @type {?Event} */ move = null) {
  clearTimeout(timer);
  [timer, gesture, recorded] = [undefined, null, null];
  try {
    const { report, ...found } = move && !history.state ? linkedState() : revisitedState();
    if (move && state.tab) remember(found, null);
    remarkOnAddress("", doubtAbout(location.hash));
    Object.assign(state, found, { report });
    const isWhole = location.hash && writeAddress(readAddress(location.hash)) === writeAddress(state);
    history.replaceState(unaddressed(), "", isWhole ? location.hash : writeAddress(state));
  } catch (error) {
    if (!(error instanceof BadAddress)) throw error;
    remarkOnAddress(error.message, "");
    state.tab = "";
  }
  refresh("address");
}

export function start() {
  state.settings = history.state?.settings ?? [];
  addEventListener("popstate", arrive);
  arrive();
}
