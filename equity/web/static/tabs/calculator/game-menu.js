// The choice of game, and what a change of it does to the cards.

import { EXAMPLE } from "../../core/address.js";
import { element, find, say } from "../../core/dom.js";
import { quote } from "../../core/format.js";
import { gameTitle, games } from "../../core/games.js";
import { game, state, update, watch } from "../../core/state.js";

const FAMILIES = { flop: "Flop games", stud: "Stud", draw: "Draw games" };

const menu = find("[name=game]");
// By family. One card on Courchevel's board must not become stud's community card.
const boardsAside = new Map();

for (const [family, label] of Object.entries(FAMILIES)) {
  const members = [...games.values()].filter((one) => one.family === family);
  menu.append(element("optgroup", { label }, members.map((one) => element("option", { value: one.name }, gameTitle(one)))));
}

// The example's ranges are for Hold'em. What the user has written stays.
menu.onchange = () => {
  const { family } = games.get(menu.value);
  boardsAside.set(game().family, state.board);
  const board = boardsAside.get(family) ?? "";
  boardsAside.delete(family);
  update({ game: menu.value, board, players: state.players.map((text) => (EXAMPLE.players.includes(text) ? "random" : text)) });
};

watch((arrived) => {
  if (arrived) boardsAside.clear(); // the history has them
  menu.value = state.game;
  const notes = [...boardsAside].filter(([, board]) => board.trim()).map(([family, board]) =>
    `The board ${quote(board)} is set aside, until you go back to ${FAMILIES[family].toLowerCase()}.`);
  say(find("#board-aside"), notes.join("\n"));
});
