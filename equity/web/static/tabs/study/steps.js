// The steps that narrow a player's range, each of which is a `then` in its text.

import { element, remark, span } from "../../core/dom.js";
import { state, update } from "../../core/state.js";

const STREETS = { 0: "preflop", 3: "flop", 4: "turn", 5: "river" };
const MARKS = /[{}]|(?<=[\s}])then\s/gi;

/** The text before the first step, and then each step. A `then` in braces is part of its group. */
function parts(text) {
  const starts = [0];
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(MARKS)) {
    if (mark === "{") depth++;
    else if (mark === "}") depth--;
    else if (!depth) starts.push(index);
  }
  return starts.map((start, at) => text.slice(start, starts[at + 1]).trim());
}

const write = (seat, pieces) => update({ players: state.players.with(seat, pieces.join(" ")) });

/** Keep the hands that are in any of the classes, on the street that a board of this size has reached. */
export const addStep = (seat, classes, boardSize) => write(seat, [state.players[seat], "then", STREETS[boardSize], classes.join(", ")]);

/** A button for each step, which removes it. */
export function stepButtons(seat) {
  const pieces = parts(state.players[seat]);
  const buttons = pieces.slice(1).map((step, at) => {
    const onclick = () => write(seat, pieces.toSpliced(at + 1, 1));
    return element("button", { value: "step", ariaLabel: `Remove the step “${step}”`, title: step, onclick }, span("", step), "✕");
  });
  return buttons.length ? buttons : remark("No step narrows this range yet.");
}
