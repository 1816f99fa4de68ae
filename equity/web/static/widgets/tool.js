// A tab that is a form, and beside it the answer of the route of the same name.

import { TOOLS } from "../core/address.js";
import { readFields } from "../core/amounts.js";
import { Refusal } from "../core/api.js";
import { Asker } from "../core/asker.js";
import { conceal, element, fill, find, markStale, say } from "../core/dom.js";
import { sentence } from "../core/format.js";
import { gameTitle, games, TWO_CARD_GAMES } from "../core/games.js";
import { loadExample, state, watch } from "../core/state.js";
import { bind, flagAmong } from "./fields.js";
import { pointOutLeftovers } from "./leftovers.js";

/**
 * The route's argument `stacks` is typed in the field `${prefix}stacks`, and read by `readers.stacks`.
 * `needs` says what to ask for when a field that must be filled is blank.
 */
export function formOf(prefix, readers, needs) {
  const keyOf = (field) => prefix + field;
  const keys = Object.keys(readers).map(keyOf);
  const flag = (refusal) => flagAmong(keys, refusal && new Refusal(refusal.message, keyOf(refusal.field)));

  function question() {
    const given = readFields(readers, (field) => state[keyOf(field)]);
    const missing = Object.keys(needs).find((field) => !(field in given));
    if (missing) throw new Refusal(`Give ${needs[missing]}.`, missing);
    return given;
  }

  return { keyOf, keys, flag, question };
}

/** Fill a menu with the games that have a grid of hands. */
export const offerTwoCardGames = (menu) =>
  fill(menu, TWO_CARD_GAMES.map((name) => element("option", { value: name }, gameTitle(games.get(name)))));

/**
 * `show(answer, question)` fills the figures, and returns any warnings.
 * `gist(answer)` is a line for the footer, since on a phone the figures are below the form.
 */
export function tool(name, { readers, needs, examples, show, gist, prefix = `${name}_` }) {
  const { keyOf, keys, flag, question } = formOf(prefix, readers, needs);
  const [figures, note] = [find(`#${name} .figures`), find(`#${name} .note`)];
  let summary = "";

  function sumUp(text = summary) {
    summary = text;
    if (state.tab !== name) return;
    say(find("#gist"), summary);
    markStale([find("#gist")], note.ariaBusy === "true");
  }

  const asker = new Asker(`/api/${name}`, {
    waiting() {
      markStale([figures, note], true);
      sumUp();
    },
    slow(reason) {
      flag(null);
      say(note, reason);
      markStale([figures], true, true);
      markStale([note], false);
      sumUp(reason);
    },
    refused(refusal) {
      conceal(figures, true);
      flag(refusal);
      say(note, sentence(refusal.message));
      markStale([figures, note], false);
      sumUp(sentence(refusal.message));
    },
    answered(answer, asked) {
      conceal(figures, false);
      flag(null);
      say(note, show(answer, asked).map((warning) => sentence(warning).replace(/\.?$/, ".")).join("\n"));
      markStale([figures, note], false);
      sumUp(gist(answer));
    },
  });

  bind(...keys);
  fill(find(`#${name} .examples`), Object.entries(examples).map(([title, fields]) =>
    element("button", { className: "small", onclick: () => loadExample({ ...TOOLS[name].blank, ...fields }) }, title)));
  // A menu is never blank, so it cannot be cleared.
  const optional = Object.keys(readers).filter((field) => !(field in needs) && !TOOLS[name].blank[keyOf(field)]);
  pointOutLeftovers(find(".leftovers", figures), keys, optional.map(keyOf));
  watch(() => (state.tab === name ? asker.askTyped(question) : asker.withdraw()));
}
