// What the user has asked, kept in step with the address and its history.

import { BadAddress, EXAMPLE, readAddress, writeAddress } from "./address.js";
import { games } from "./games.js";

// A gesture reaches the address when it pauses: that slows a browser, which also limits how often.
const PAUSE_MS = 150;

export const state = { ...EXAMPLE };
export const game = () => games.get(state.game);

const watchers = [];
let gesture = null; // of the latest change
let recorded = null; // the gesture that made the present entry in the history
let timer = null;

/** Call `watcher` after every change. Its argument says whether the change came from the address. */
export const watch = (watcher) => watchers.push(watcher);

/** Tell the watchers of a change that the address does not hold. */
export const refresh = (arrived = false) => watchers.forEach((watcher) => watcher(arrived));

/** Bring the address up to date. */
function record() {
  clearTimeout(timer);
  timer = null;
  const address = writeAddress(state);
  if (address === location.hash) return;
  if (gesture !== null && gesture === recorded) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  recorded = gesture;
}

/** Changes in a row that are part of one `run`, such as a drag, share an entry in the history. */
export function update(changes, run = null) {
  if (timer !== null && run !== gesture) record();
  gesture = run;
  Object.assign(state, changes);
  refresh();
  clearTimeout(timer);
  if (run === null) record();
  else timer = setTimeout(record, PAUSE_MS);
}

/** A run of changes to `input` is one gesture, which ends when it loses focus or is let go. */
export function onRun(input, handler) {
  let run = {};
  input.addEventListener("input", () => handler(input.value, run));
  for (const end of ["blur", "pointerup"]) input.addEventListener(end, () => (run = {}));
}

function arrive() {
  clearTimeout(timer);
  timer = gesture = recorded = null;
  let fault = "";
  try {
    const found = readAddress(location.hash);
    // Only the review's address names the report, which should outlast a visit to another tool.
    Object.assign(state, found, { report: found.report || state.report });
    if (!location.hash) history.replaceState(null, "", writeAddress(state));
  } catch (error) {
    if (!(error instanceof BadAddress)) throw error;
    fault = error.message;
    state.tab = null;
  }
  const notice = document.getElementById("bad-address");
  notice.hidden = !fault;
  notice.firstChild.textContent = fault;
  refresh(true);
}

export function start() {
  addEventListener("popstate", arrive);
  arrive();
}
