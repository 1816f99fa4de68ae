// Undo, and a new spot.

import { EMPTY_SPOT } from "./address.js";
import { find } from "./dom.js";
import { ranges } from "./spot.js";
import { canUndo, refresh, undo, update, watch } from "./state.js";

const button = find("#undo");
const isPainting = () => ranges.some((range) => range.painting);

// A stroke that the server has yet to answer is the latest change, though the state does not have it.
button.onclick = () => (isPainting() ? refresh(true) : undo());

addEventListener("keydown", (event) => {
  const hasOwnUndo = event.target.matches("textarea, input:not([type])");
  if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || event.shiftKey || hasOwnUndo || button.hidden) return;
  event.preventDefault();
  button.click();
});

find("#new-spot").onclick = () => {
  update(EMPTY_SPOT);
  scrollTo(0, 0);
};

watch(() => (button.ariaDisabled = !canUndo() && !isPainting()));
