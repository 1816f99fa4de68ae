// Whether the engine is still compiling.

import { get } from "./api.js";
import { find, say } from "./dom.js";

const POLL_MS = 500;
let ready = false;

export const slowReason = () => (ready
  ? "Calculating… The first question of its kind, as in a new game, also compiles for some seconds."
  : "Waiting for the engine…");

async function poll() {
  try {
    ({ ready } = await get("/api/status"));
    say(find("#status"), ready ? "" : "The engine is compiling for this computer. Answers are slow until it is done.");
  } catch (refusal) {
    say(find("#status"), refusal.message);
  }
  if (!ready) setTimeout(poll, POLL_MS);
}

poll();
