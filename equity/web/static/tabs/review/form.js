// What the user says of a review: the hero's names, the opponents' ranges, and any prizes.

import { element, find, findAll } from "../../core/dom.js";
import { gameTitle, games } from "../../core/games.js";
import { PLAIN_TEXT } from "../../widgets/fields.js";

const reviewed = [...games.values()].filter((game) => game.family !== "draw");

export const form = find("#review form");
export const FIELDS = ["files", "hero", "range", "starts", "payout", ...reviewed.map(({ name }) => `range.${name}`)];

/** All but the files. */
export function settings() {
  const found = new FormData(form);
  found.delete("files");
  return found;
}

/** The button adds an empty copy of the first row. Rows that are left empty are not used. */
function repeatRow(rows, button) {
  button.onclick = () => {
    const row = rows.appendChild(rows.firstElementChild.cloneNode(true));
    for (const input of findAll("input", row)) Object.assign(input, { value: "", ariaInvalid: null });
    find("input", row).focus();
  };
}

for (const game of reviewed) {
  const name = `range.${game.name}`;
  find("#game-ranges").append(element("div", {},
    element("label", {}, gameTitle(game), element("input", { name })),
    element("p", { id: `${name}-error`, className: "error", role: "alert" })));
}
for (const input of findAll("input:not([type=file])", form)) Object.assign(input, PLAIN_TEXT);
repeatRow(find("#heroes"), find("#add-hero"));
repeatRow(find("#starts"), find("#add-start"));
