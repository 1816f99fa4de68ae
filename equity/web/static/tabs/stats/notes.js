// The user's tags and note, on a hand or on a player.

import { asOutcome, post, Refusal } from "../../core/api.js";
import { element, say } from "../../core/dom.js";
import { sentence } from "../../core/format.js";

/** `about` names the hand or the player, as the server takes it. */
export function notesForm(about, { tags, note }) {
  const tagsField = element("input", { name: "tags", value: tags.join(", "), placeholder: "with commas between" });
  const noteField = element("textarea", { name: "note", rows: 2, value: note ?? "" });
  const status = element("span", { className: "small muted", role: "status" });

  async function onsubmit(event) {
    event.preventDefault();
    const typed = tagsField.value === tags.join(", ") ? tags : tagsField.value.split(",").filter((tag) => tag.trim());
    const outcome = await post("/api/notes", { ...about, tags: typed, note: noteField.value }).catch(asOutcome);
    say(status, outcome instanceof Refusal ? sentence(outcome.message) : "Saved.");
  }

  return element("form", { className: "notes", onsubmit, oninput: () => say(status, "Not saved yet.") },
    element("label", {}, "Tags", tagsField),
    element("label", {}, "Note", noteField),
    element("p", {}, element("button", {}, "Save"), " ", status));
}
