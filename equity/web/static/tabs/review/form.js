// What the user says of a review: the hero's names, the opponents' ranges, and any prizes.

import { element, find, findAll } from "../../core/dom.js";
import { gameTitle, games } from "../../core/games.js";
import { PLAIN_TEXT } from "../../widgets/fields.js";

const reviewed = [...games.values()].filter((game) => game.family !== "draw");

export const form = find("#review form");
export const FIELDS = ["files", "hero", "range", "starts", "payout", ...reviewed.map(({ name }) => `range.${name}`)];

let [hasStoredNames, hasSettings] = [false, false];

/** All but the files. */
export function settings() {
  const found = new FormData(form);
  found.delete("files");
  if (hasStoredNames) found.append("names", "all");
  return found;
}

/** The fields that the database does not keep, as pairs of a name and a value. */
export const toKeep = () => [...settings()].filter(([name]) => !["hero", "names"].includes(name)).map((pair) => pair.map(String));

/** After a reload, show again the settings that the report was made with. */
export function showSettings(pairs) {
  if (hasSettings) return;
  hasSettings = true;
  const valuesOf = (name) => pairs.filter(([field]) => field === name).map(([, value]) => value);
  for (const _ of valuesOf("who").slice(1)) addRow(find("#starts"));
  for (const name of new Set(pairs.map(([field]) => field))) {
    for (const [at, input] of findAll(`input[name="${name}"]`, form).entries()) input.value = valuesOf(name)[at];
  }
}

/** Once the form shows the names that the database keeps, one that is deleted here is deleted there. */
export function showStoredNames(names) {
  if (hasStoredNames) return;
  hasStoredNames = true;
  const inputs = () => findAll("#heroes input");
  for (const name of names.filter((one) => !inputs().some((input) => input.value.trim() === one))) {
    (inputs().find((input) => !input.value) ?? addRow(find("#heroes"))).value = name;
  }
}

/** An empty copy of the first row. Rows that are left empty are not used. */
function addRow(rows) {
  const row = rows.appendChild(rows.firstElementChild.cloneNode(true));
  for (const input of findAll("input", row)) Object.assign(input, { value: "", ariaInvalid: null });
  return find("input", row);
}

for (const game of reviewed) {
  const name = `range.${game.name}`;
  find("#game-ranges").append(element("div", {},
    element("label", {}, gameTitle(game), element("input", { name })),
    element("p", { id: `${name}-error`, className: "error", role: "alert" })));
}
for (const input of findAll("input:not([type=file])", form)) Object.assign(input, PLAIN_TEXT);
find("#add-hero").onclick = () => addRow(find("#heroes")).focus();
find("#add-start").onclick = () => addRow(find("#starts")).focus();
