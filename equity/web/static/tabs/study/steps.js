// The buttons that add and remove a range's steps.

import { element, remark, span } from "../../core/dom.js";
import { state, update } from "../../core/state.js";
import { awaited, CARDS_BY, parts } from "../../core/steps.js";

const write = (seat, pieces) => update({ players: state.players.with(seat, pieces.join(" ")) });

/** Keep the hands that are in any of the classes, on the street that a board of this size has reached. */
export function addStep(seat, classes, boardSize) {
  const street = Object.keys(CARDS_BY).find((name) => CARDS_BY[name] === boardSize);
  write(seat, [state.players[seat], "then", street, classes.join(", ")]);
}

/** A button for each step, which removes it. */
export function stepButtons(seat) {
  const pieces = parts(state.players[seat]);
  return pieces.slice(1).map((step, at) => {
    const onclick = () => write(seat, pieces.toSpliced(at + 1, 1));
    const className = awaited(step, state) && "waits";
    return element("button", { value: "step", className, ariaLabel: `Remove the step “${step}”`, title: step, onclick }, span("", step), "✕");
  });
}

/** A way out of a refusal of a range that has steps, or else null. The range may not be the one that is being studied. */
export function misfit({ field }) {
  const seat = state.players.findIndex((text, at) => field === `players.${at}` && parts(text).length > 1);
  if (seat < 0) return null;
  const [start] = parts(state.players[seat]);
  return [
    element("h2", {}, `Player ${seat + 1}'s steps`),
    remark("A step that was made for another board may not fit this one. Remove it, or change the board."),
    element("div", { className: "examples" }, stepButtons(seat)),
    element("button", { className: "primary", onclick: () => write(seat, [start]) }, "Study the range without its steps"),
  ];
}
