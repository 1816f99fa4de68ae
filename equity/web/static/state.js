// What the user has asked, kept in step with the address and its history.

import { BadAddress, EXAMPLE, readAddress, writeAddress } from "./address.js";
import { games } from "./games.js";

const REWRITE_MS = 120; // browsers limit how often the address may change

export const state = { ...EXAMPLE };
export const game = () => games.get(state.game);

const watchers = [];
let lastGesture = null;
let rewrite = null;

/** Call `watcher` after every change. Its argument says whether the change came from the address. */
export const watch = (watcher) => watchers.push(watcher);

/** Tell the watchers of a change that the address does not hold. */
export const refresh = (arrived = false) => watchers.forEach((watcher) => watcher(arrived));

function settle() {
  if (rewrite !== null) history.replaceState(null, "", writeAddress(state));
  clearTimeout(rewrite);
  rewrite = null;
}

/** Changes with the same `gesture` in a row, such as a drag, share one entry in the history. */
export function update(changes, gesture = null) {
  const address = writeAddress({ ...state, ...changes });
  if (gesture !== null && gesture === lastGesture) {
    clearTimeout(rewrite);
    rewrite = setTimeout(settle, REWRITE_MS);
  } else {
    settle();
    if (address !== location.hash) {
      history.pushState(null, "", address);
      lastGesture = gesture;
    }
  }
  Object.assign(state, changes);
  refresh();
}

/** A run of changes to `input` is one gesture, which ends when it loses focus or is let go. */
export function onRun(input, handler) {
  let gesture = {};
  input.addEventListener("input", () => handler(input.value, gesture));
  for (const end of ["blur", "pointerup"]) input.addEventListener(end, () => (gesture = {}));
}

function arrive() {
  clearTimeout(rewrite);
  rewrite = lastGesture = null;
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
