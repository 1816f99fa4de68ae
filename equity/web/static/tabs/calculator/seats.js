// The players.

import { find, rest } from "../../core/dom.js";
import { SeatRange } from "../../core/range.js";
import { ranges } from "../../core/spot.js";
import { game, state, update, watch } from "../../core/state.js";
import { seatPanel } from "./seat.js";

export const panels = [];

const add = find("button#add-seat");
/** @type {Json} */ let seated = {}; // the game that the panels were made for

add.onclick = () => {
  update({ players: [...state.players, "random"] });
  find("textarea", panels.at(-1).node).select();
};

function unseatFrom(seat) {
  for (const range of ranges.splice(seat)) range.close();
  for (const { node } of panels.splice(seat)) {
    if (node.contains(document.activeElement)) rest(find("#seats"));
    node.remove();
  }
}

function remove(seat) {
  unseatFrom(seat);
  update({ players: state.players.toSpliced(seat, 1), player: "1" });
  add.focus({ preventScroll: true });
}

watch((arrived) => {
  unseatFrom(seated === game() ? state.players.length : 0);
  seated = game();
  for (let seat = panels.length; seat < state.players.length; seat++) {
    ranges.push(new SeatRange(seat));
    panels.push(seatPanel(seat, seated, ranges[seat], () => remove(seat)));
    find("#seats").append(panels[seat].node);
  }
  for (const range of ranges) range.follow(arrived);
  for (const panel of panels) panel.show(arrived);
  add.disabled = state.players.length >= seated.max_players;
  find("#brush").hidden = find("#paint-help").hidden = !seated.grid;
});
