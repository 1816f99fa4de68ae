// Why an answer is slow: the server may be compiling, still working, or gone.

import { get, NO_ANSWER, pause } from "./api.js";
import { find, say } from "./dom.js";

const SLOW_MS = 600;
const POLL_MS = 500;
const PATIENCE_MS = 4000;
const COMPILING = "The engine is compiling for this computer. Answers are slow until it is done.";

const waits = new Set();
let status = { ready: false }; // null while the server does not answer
let polling = false;

function reason(name) {
  if (!status) return NO_ANSWER;
  const done = status.progress?.[name];
  if (done) return `Calculating… ${Math.floor(100 * done)}% done.`;
  return status.ready
    ? "Calculating… The first question of its kind, as in a new game, also compiles for some seconds."
    : "Waiting for the engine…";
}

async function poll() {
  if (polling) return;
  polling = true;
  do {
    status = await get("/api/status", AbortSignal.timeout(PATIENCE_MS)).catch(() => null);
    say(find("#status"), !status ? NO_ANSWER : status.ready ? "" : COMPILING);
    for (const tell of waits) tell();
    await pause(POLL_MS);
  } while (waits.size || !status?.ready);
  polling = false;
}

/** Once the wait for the request of this name is long, `hear` is told how it goes. Returns what ends the wait. */
export function followWait(name, hear) {
  const tell = () => hear(reason(name), status?.progress?.[name] ?? 0);
  const timer = setTimeout(() => {
    waits.add(tell);
    tell();
    poll();
  }, SLOW_MS);
  return () => {
    clearTimeout(timer);
    waits.delete(tell);
  };
}

poll();
