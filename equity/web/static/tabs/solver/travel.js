// A spot's way from the calculator to the solver, and a node's way back.

import { EMPTY_SPOT, solverSpot } from "../../core/address.js";
import { written } from "../../core/amounts.js";
import { element, span } from "../../core/dom.js";
import { stepsLeftOut } from "../../core/spot.js";
import { game, state, update } from "../../core/state.js";

export const AFRESH = { solver_on: "", solver_line: "", solver_hand: "" };

let copied = { solver_oop: "", solver_ip: "", solver_board: "", solver_pot: "" };
/** @type {?Json} */ let sent = null; // the latest node that went to the calculator

const holds = (values) => Object.entries(values).every(([key, value]) => `${state[key]}` === `${value}`);

/** Player 1 is out of position, unless the players came from a node at which the other was to act. */
function calculatorsSpot() {
  const spot = solverSpot(state);
  const isSwapped = sent?.isSwapped && sent.spot.players.some((text, seat) => text === state.players[seat]);
  return isSwapped ? { ...spot, solver_oop: spot.solver_ip, solver_ip: spot.solver_oop } : spot;
}

/** A stack that was solved with another pot belongs to that spot. */
export function fromCalculator() {
  copied = calculatorsSpot();
  const isStale = state.solver_on && copied.solver_pot !== state.solver_pot;
  return { ...copied, ...AFRESH, ...(isStale && { solver_stack: "" }) };
}

/** The tab follows the calculator until its own spot is changed or solved. */
export const follow = () => update({ tab: "solver", ...(holds(copied) && !state.solver_on && fromCalculator()) });

/** A node that comes back as it left finds its tree again. */
export const toSolver = () => update({ tab: "solver", ...(sent && holds(sent.spot) ? sent.tree : fromCalculator()) });

/** What the solver has no place for, if it holds the calculator's spot. */
export function leftBehind() {
  const parts = [
    !game().grid && "game",
    state.players.length > 2 && "other players",
    state.dead.trim() && "dead cards",
    state.call.trim() && "bet to call",
    state.prizes.trim() && "prizes",
    stepsLeftOut().length > 0 && "steps for later streets",
  ].filter(Boolean);
  const listed = new Intl.ListFormat("en").format(parts.map(String));
  return holds(calculatorsSpot()) && parts.length ? ` This is the calculator's spot, without its ${listed}.` : "";
}

/** A solution's weights have far more digits than it has accuracy. */
const rounded = (range) => range.replace(/(?<=:)[\d.e-]+/g, (weight) => `${Number(Number(weight).toPrecision(3))}`);

/** Buttons that make a node the calculator's spot. The player to act is Player 1, whose call it judges. */
export function onward({ name }, node) {
  if (!node.ranges.every(Boolean)) return [];
  const isSwapped = node.player === 1;
  const players = (isSwapped ? node.ranges.toReversed() : node.ranges).map(rounded);
  const spot = { game: name, board: node.board, players, pot: written(node.pot), call: node.to_call ? written(node.to_call) : "" };

  function send(tab) {
    sent = { spot, isSwapped, tree: Object.fromEntries(Object.entries(state).filter(([key]) => key.startsWith("solver_"))) };
    update({ ...EMPTY_SPOT, ...spot, tab }, null, "button");
  }

  const button = (tab, label) => element("button", { value: tab, onclick: () => send(tab) }, label);
  return [button("calc", "Open in the calculator"), button("study", "Study these ranges"), span("muted", `${isSwapped ? "IP" : "OOP"} becomes Player 1.`)];
}
