// The board and the dead cards.

import { fill, find } from "./dom.js";
import { bind } from "./fields.js";
import { picker, slots } from "./picker.js";
import { BOARD_SIZE, cardsAt, usedCards } from "./spot.js";
import { game, state, update, watch } from "./state.js";

const place = () => find("[name=place]:checked").value;
let deck = null;
let slotted = null;

function toggle(card) {
  const chosen = cardsAt(place());
  const text = chosen.includes(card) ? chosen.filter((one) => one !== card).join("") : state[place()] + card;
  update({ [place()]: text });
}

function show() {
  if (deck?.game !== game()) {
    deck = { game: game(), ...picker(game(), "Board or dead cards", toggle) };
    fill(find("#board-picker"), deck.node);
  }
  const chosen = cardsAt(place());
  const full = place() === "board" && chosen.length >= BOARD_SIZE;
  deck.show(chosen, full ? game().deck : usedCards());
  const key = `${place()} ${chosen}`;
  if (key !== slotted) fill(find("#slots"), slots(chosen, place() === "board" ? BOARD_SIZE : 1, toggle));
  slotted = key;
}

bind("board", "dead");
find("#board .switch").onchange = show;
find("#clear-cards").onclick = () => update({ [place()]: "" });
watch(show);
