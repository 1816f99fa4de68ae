// Undo, and a new spot.

import { EMPTY_SPOT } from "../../core/address.js";
import { find, targetOf } from "../../core/dom.js";
import { ranges } from "../../core/spot.js";
import { canUndo, refresh, undo, update, watch } from "../../core/state.js";
import { resetBrush } from "../../widgets/brush.js";

const button = find("#undo");
const isMidEdit = () => ranges.some((range) => range.painting || range.draft.length > 0);

// An unanswered stroke or a half-picked hand is the latest change, though the state does not have it.
button.onclick = () => (isMidEdit() ? refresh("button") : undo());

addEventListener("keydown", (event) => {
  const hasOwnUndo = targetOf(event).matches("textarea, input:not([type])");
  if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || event.shiftKey || hasOwnUndo || button.hidden) return;
  event.preventDefault();
  button.click();
});

find("#new-spot").onclick = () => {
  resetBrush();
  find("[name=place][value=board]").checked = true;
  update(EMPTY_SPOT, null, "button");
  for (const scroller of [window, find("aside")]) scroller.scrollTo(0, 0);
};

watch(() => (button.ariaDisabled = String(!canUndo() && !isMidEdit())));
