// A seat's controls to save its range under a name, and to load one.

import { asOutcome, get, Outage, post } from "../../core/api.js";
import { outdateAnswers } from "../../core/asker.js";
import { element, fill, say } from "../../core/dom.js";
import { sentence } from "../../core/format.js";
import { games } from "../../core/games.js";
import { refresh } from "../../core/state.js";
import { PLAIN_TEXT } from "../../widgets/fields.js";

let saved = [];

async function list() {
  const found = await get("/api/saved").catch(() => saved);
  if (JSON.stringify(found) === JSON.stringify(saved)) return;
  saved = found;
  outdateAnswers();
  refresh();
}

list();
addEventListener("focus", list); // the command line may have saved one meanwhile

const alike = (one, other) => one.family === other.family && one.hole_cards === other.hole_cards && one.deck.length === other.deck.length;

export function savedRanges(title, game, range, replace) {
  const menu = element("select", { ariaLabel: `Load a saved range for ${title}` });
  const name = element("input", { ariaLabel: `Name for ${title}'s range`, placeholder: "Name", size: 8, ...PLAIN_TEXT });
  const save = element("button", { className: "quiet", ariaLabel: `Save ${title}'s range` }, "Save");
  const form = element("form", { className: "saved" }, menu, name, save);
  const outcome = element("p", { className: "small muted", role: "status" });
  /** @type {?Json[]} */ let listed = null;
  /** @type {?string} */ let text = null; // that the outcome speaks of
  /** @type {?string} */ let replacing = null; // the name that the user has been told is in use

  function load() {
    const chosen = saved.find((one) => one.name === menu.value);
    if (!chosen) return;
    menu.value = "";
    name.value = chosen.name;
    replace(chosen.text);
    say(outcome, `Loaded @${chosen.name}.`);
  }

  // A closed menu changes at each arrow or letter, which only looks through it.
  let isLooking = false;
  menu.onchange = () => (isLooking ? say(outcome, menu.value && `Press Enter to load @${menu.value}.`) : load());
  menu.onkeyup = () => (isLooking = false);
  menu.onkeydown = (event) => {
    isLooking = !["Enter", " ", "Alt", "F4"].includes(event.key) && !event.altKey;
    if (event.key !== "Enter" || !menu.value) return;
    event.preventDefault();
    load();
  };
  menu.onblur = menu.onpointerdown = () => {
    if (menu.value) say(outcome, "");
    [menu.value, isLooking] = ["", false];
  };

  function expectReplacing(typed) {
    replacing = typed;
    say(save, typed ? "Replace" : "Save");
  }

  name.oninput = () => expectReplacing(null);
  save.onclick = ({ detail }) => detail < 2; // the second half of a double click confirms nothing
  form.onsubmit = async (event) => {
    event.preventDefault();
    const typed = name.value.trim().replace(/^@/, "").toLowerCase();
    if (!typed) return say(outcome, "Type a name first, such as btn-open.");
    await list();
    if (saved.some((one) => one.name === typed && !one.built_in) && replacing !== typed) {
      expectReplacing(typed);
      return say(outcome, `@${typed} is in use. Save again to replace it.`);
    }
    expectReplacing(null);
    try {
      await post("/api/saved", { name: typed, text: range.text, game: game.name, board: range.board });
    } catch (fault) {
      return say(outcome, fault instanceof Outage ? "It was not saved, as the server did not answer." : sentence(asOutcome(fault).message));
    }
    outdateAnswers();
    await list();
    say(outcome, `Saved as @${typed}.`);
    refresh();
  };

  function show() {
    if (text !== range.text) {
      text = range.text;
      say(outcome, "");
      expectReplacing(null);
    }
    if (listed === saved) return;
    listed = saved;
    const fitting = saved.filter((one) => alike(games.get(one.game), game));
    fill(menu, element("option", { value: "" }, fitting.length ? "Load…" : "None saved"),
      fitting.map((one) => element("option", { value: one.name }, `@${one.name}`)));
    menu.disabled = !fitting.length;
  }

  return { node: form, outcome, show };
}
