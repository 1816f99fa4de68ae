// What the user has asked, kept in step with the address and its history.

import { BadAddress, doubtAbout, EXAMPLE, readAddress, writeAddress } from "./address.js";
import { find, say } from "./dom.js";
import { games } from "./games.js";

// A gesture reaches the address when it pauses: that slows a browser, which also limits how often.
const PAUSE_MS = 150;
const MOST_UNDONE = 200;
const VIEW = ["tab", "player", "shover", "caller", "solver_line", "solver_on", "report", "fromExample"]; // a change to these keys is no edit
// An example's call belongs to its pot and risk, and goes when either is changed.
const FOLLOWS = { shove_call: ["shove_pot", "shove_risk"] };

export const state = { ...EXAMPLE };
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

/** Bring the address up to date. Its entry in the history also keeps what is from an example. */
function record() {
  clearTimeout(timer);
  timer = undefined;
  const address = writeAddress(state);
  if (address === location.hash) return history.replaceState(state.fromExample, "");
  if (gesture !== null && gesture === recorded) history.replaceState(state.fromExample, "", address);
  else history.pushState(state.fromExample, "", address);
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

export const canUndo = () => undoable.length > 0;

/** Take back the latest edit, on the tab where it was made. */
export function undo() {
  if (canUndo()) change({ ...undoable.pop().before, report: state.report }, null, "button");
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

/** Going back or forward is an edit like another, which can be undone. */
function arrive(/** @type {?Event} */ move = null) {
  clearTimeout(timer);
  [timer, gesture, recorded] = [undefined, null, null];
  try {
    const found = readAddress(location.hash);
    if (move && state.tab) remember(found, null);
    // Only the review's address names the report, which should outlast a visit to another tool.
    Object.assign(state, found, { report: found.report || state.report, fromExample: history.state ?? found.fromExample });
    if (!location.hash) history.replaceState(state.fromExample, "", writeAddress(state));
    remarkOnAddress("", doubtAbout(location.hash));
  } catch (error) {
    if (!(error instanceof BadAddress)) throw error;
    remarkOnAddress(error.message, "");
    state.tab = "";
  }
  refresh("address");
}

export function start() {
  addEventListener("popstate", arrive);
  arrive();
}
