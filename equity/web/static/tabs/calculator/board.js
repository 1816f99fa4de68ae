// The boards and the dead cards.

import { fill, find, findAll, say } from "../../core/dom.js";
import { spelled, toggled } from "../../core/games.js";
import { BOARD_SIZE, boardLacks, cardsAt, hasTwoBoards, ranges, rewritten, takenCards, textAt } from "../../core/spot.js";
import { game, state, update, watch } from "../../core/state.js";
import { bind } from "../../widgets/fields.js";
import { picker, slots } from "../../widgets/picker.js";

const TITLES = {
  flop: { board: "Board", dead: "Dead cards" },
  stud: { board: "Community card", dead: "Folded up-cards" },
  draw: { board: "Board", dead: "Discards" },
};

const radio = (place) => find(`[name=place][value=${place}]`);
const place = () => find("[name=place]:checked").value;
/** @type {?(ReturnType<typeof picker> & { game: Json })} */ let deck = null;
let slotted = "";

/** Stud's deck can run out only before the last card. */
const mayShareCard = () => game().family === "stud" && ranges.every(({ size }) => size === game().hole_cards - 1);

/** The picker turns to the place of a card that is taken off, so that the next card fills its gap. */
function toggle(card, at = place()) {
  radio(at).checked = true;
  update(rewritten(at, (text) => toggled(text, card, at !== "dead")));
}

/** Offer the places that the game has. A board that it does not have stays in sight, to be cleared. */
function showPlaces() {
  const { family, turned_up } = game();
  const offered = { board: family === "flop", second: hasTwoBoards(), dead: true };
  for (const [name, isOffered] of Object.entries(offered)) find(`label:has([name=place][value=${name}])`).hidden = !isOffered;
  if (!offered[place()]) radio(offered.board ? "board" : "dead").checked = true;
  for (const name of ["board", "dead"]) for (const title of findAll(`[data-title=${name}]`)) say(title, TITLES[family][name]);
  const [field, label] = [find("[name=board]"), find("label:has([name=board])")];
  label.classList.toggle("spare", !offered.board);
  label.classList.toggle("unused", !(offered.board || state.board || mayShareCard() || document.activeElement === field));
  field.placeholder = family === "stud" ? "if the deck ran out" : "none";
  find("#add-board").hidden = !offered.board || offered.second;
  find("#remove-board").hidden = !offered.second;
  say(find("#board-hint"), boardLacks() || (turned_up ? "The first board card is turned up before the betting." : ""));
}

function showSlots() {
  const rows = place() === "dead" ? ["dead"] : hasTwoBoards() ? ["board", "second"] : ["board"];
  const laid = (at) => (at === "dead" ? cardsAt(at) : spelled(textAt(at)).slice(0, BOARD_SIZE));
  const key = JSON.stringify([place(), rows.map(laid)]);
  if (key === slotted) return;
  slotted = key;
  fill(find("#slots"), rows.map((at) => {
    const row = slots(laid(at), at === "dead" ? 1 : BOARD_SIZE, (card) => toggle(card, at));
    row.classList.toggle("chosen", rows.length > 1 && at === place());
    row.classList.add(at === "dead" ? "dead" : "streets");
    return row;
  }));
}

function show() {
  if (!deck || deck.game !== game()) {
    if (deck?.game.family !== game().family) radio("board").checked = true;
    deck = { game: game(), ...picker(game(), "Board or dead cards", toggle) };
    fill(find("#board-picker"), deck.node);
  }
  showPlaces();
  showSlots();
  const chosen = cardsAt(place());
  const full = place() !== "dead" && chosen.length >= BOARD_SIZE;
  deck.show(chosen, full ? game().deck : takenCards());
}

/** The button that was pressed goes out of sight, so the focus moves on. */
function changeBoards(board, next) {
  update({ board });
  radio(next).click();
  radio(next).focus();
}

find("#add-board").onclick = () => changeBoards(`${state.board}/`, state.board.trim() ? "second" : "board");
find("#remove-board").onclick = () => changeBoards(state.board.split("/")[0], "board");

bind("board", "dead");
find("#board .switch").onchange = show;
find("#clear-cards").onclick = () => update(rewritten(place(), () => ""));
watch(show);
