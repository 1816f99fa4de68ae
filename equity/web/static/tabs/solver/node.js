// One node of a solution: the way to it, the ways on, and how each hand plays.

import { block, cards, element, fill, find, remark, span, table } from "../../core/dom.js";
import { count, fixed, percent, plural, sentence, words } from "../../core/format.js";
import { games, isCard } from "../../core/games.js";
import { state, update } from "../../core/state.js";
import { matrix } from "../../widgets/matrix.js";
import { picker } from "../../widgets/picker.js";
import { onward } from "./travel.js";

const PLAYERS = ["OOP", "IP"];
const LEAST_HEIGHT = 0.12; // so that a rare hand still shows its mix

let chosen = ""; // the starting hand whose combos are listed, from one node to the next

const goTo = (steps) => update({ solver_line: steps.join(", ") });

/** Blue for a fold and green for a check or a call. Larger sizes are a deeper red. */
function coloursOf(actions) {
  const sizes = actions.filter((action) => action.includes(" "));
  return actions.map((action) => {
    if (!sizes.includes(action)) return action === "fold" ? "var(--fold)" : "var(--call)";
    const depth = sizes.length > 1 ? sizes.indexOf(action) / (sizes.length - 1) : 0.6;
    return `color-mix(in oklab, var(--large) ${Math.round(100 * depth)}%, var(--small))`;
  });
}

function stripes(shares, colours) {
  let edge = 0;
  const parts = shares.map((share, at) => {
    edge += 100 * share;
    return `${colours[at]} 0 ${edge.toFixed(2)}%`;
  });
  return `linear-gradient(to right, ${parts.join(", ")})`;
}

const mixOf = ({ frequencies }) =>
  Object.entries(frequencies).filter(([, often]) => often >= 0.005).map(([action, often]) => `${action} ${percent(often, 0)}`).join(", ");

function lineButtons(steps) {
  const button = (label, length) =>
    element("button", { value: `step ${length}`, ariaCurrent: length === steps.length ? "step" : null, onclick: () => goTo(steps.slice(0, length)) }, label);
  return [button("Start", 0), ...steps.map((step, at) => button(isCard(step) ? cards(step) : sentence(step), at + 1))];
}

function waysOn(game, node, steps, colours) {
  if (node.next_cards.length) {
    const deck = picker(game, "The next card", (card) => goTo([...steps, card]));
    deck.show([], game.deck.filter((card) => !node.next_cards.includes(card)));
    return [deck.node];
  }
  return node.actions.map((action, at) =>
    element("button", { value: "action", className: "action", style: `background: ${colours[at]}`, onclick: () => goTo([...steps, action]) },
      element("b", {}, sentence(action), action === node.all_in ? ", all-in" : ""), node.overall ? percent(node.overall.frequencies[action]) : "–"));
}

function comboTable(node, hand, money) {
  const held = (hand?.combos ?? []).filter((combo) => combo in node.combos);
  if (!held.length) return remark(hand ? `${PLAYERS[node.player]} has no ${hand.name}.` : "Choose a hand in the grid, for its combos' frequencies and EVs.");
  const cell = ({ strategy, action_ev }, at) => [percent(strategy[at], 0), element("small", {}, action_ev ? money(action_ev[at]) : "–")];
  const rows = held.map((name) => [cards(name), percent(node.combos[name].weight, 0), ...node.actions.map((_, at) => cell(node.combos[name], at))]);
  return [table([hand.name, "Weight", ...node.actions.map(sentence)], rows), remark("Below each frequency is that action's EV, from here on.")];
}

/** The combo that the address names, as the node spells it, if the player to act began with it. */
function followed(node) {
  const text = state.solver_hand;
  return Object.keys(node.combos).find((combo) => [text, text.slice(2) + text.slice(0, 2)].includes(combo));
}

function followedTable(node, combo, money, unit) {
  const { strategy, action_ev } = node.combos[combo];
  return table([[`${PLAYERS[node.player]} with `, cards(combo)], ...node.actions.map(sentence)], [
    ["How often", ...strategy.map((often) => percent(often, 0))],
    [`EV${unit}`, ...strategy.map((_, at) => (action_ev ? money(action_ev[at]) : "–"))],
  ]);
}

function grid(game, node, colours, money) {
  const list = (hand) => fill(find("#solver-combos"), comboTable(node, hand, money));
  const rows = game.grid.map((row) => row.map((hand) => {
    const [{ name }, play] = [hand, node.by_hand[hand.name]];
    const cell = element("button", { value: name, className: play ? "plays" : "", ariaSelected: name === chosen }, name);
    if (play) {
      const possible = hand.combos.filter((combo) => !combo.match(/../g).some((card) => node.board.includes(card))).length;
      const height = Math.max(play.combos / possible, LEAST_HEIGHT);
      cell.style.cssText = `--mix: ${stripes(Object.values(play.frequencies), colours)}; --height: ${100 * height}%`;
      cell.title = cell.ariaLabel = `${name}: ${mixOf(play)}`;
    }
    cell.onfocus = cell.onclick = () => {
      chosen = name;
      for (const other of rows.flat()) other.ariaSelected = other === cell;
      list(hand);
    };
    return cell;
  }));
  list(game.grid.flat().find(({ name }) => name === chosen));
  return matrix({ className: "hands mixes", ariaLabel: `${PLAYERS[node.player]}'s strategy` }, rows);
}

function classTable(node, colours, money) {
  const row = ([name, play]) => [
    words(name),
    percent(play.share),
    element("span", { className: "bar", role: "img", ariaLabel: mixOf(play), title: mixOf(play), style: `background: ${stripes(Object.values(play.frequencies), colours)}` }),
    ...Object.values(play.frequencies).map((often) => percent(often, 0)),
    play.ev === null ? "–" : money(play.ev),
  ];
  return table(["Holds", "Share", "Mix", ...node.actions.map(sentence), "EV"], Object.entries(node.by_class).map(row));
}

function situation(node, money) {
  const pot = `The pot is ${money(node.pot)}`;
  if (node.player === null) return `${pot}. ${node.next_cards.length ? "Choose the next card." : "The betting is over."}`;
  const absent = PLAYERS.filter((_, player) => !node.ranges[player]).map((name) => ` ${name} has no hand here, so this strategy means little.`).join("");
  return `${PLAYERS[node.player]} acts. ${pot}${node.to_call ? `, and ${money(node.to_call)} to call` : ""}.${absent}`;
}

/** `inBlinds` if the amounts were given so. `isNew` turns the grid to the combo that the address names. */
export function showSolution(solution, inBlinds, isNew) {
  const { node, ev, pot } = solution;
  const [game, steps, colours] = [games.get(solution.game), node.line ? node.line.split(", ") : [], coloursOf(node.actions)];
  const money = (amount) => fixed(amount, Math.max(2, 3 - Math.floor(Math.log10(pot))), "negative");
  const rake = solution.rake ? ` Rake ${count(100 * solution.rake)}%${solution.rake_cap === null ? "" : ` up to ${count(solution.rake_cap)}`}.` : "";
  const tidied = solution.is_tidied ? " These are default sizes: raises are limited, and a size near the stack is all-in." : "";
  fill(find("#solver-summary"),
    block("totals", PLAYERS.map((name, player) => span("", `${name}'s EV `, element("b", {}, money(ev[player])))),
      span("", "Exploitability ", element("b", {}, percent(solution.exploitability, 2)), ` of the pot, after ${plural(solution.iterations, "iteration")}`)),
    remark(`${inBlinds ? "Amounts are in big blinds. " : ""}Bets ${solution.bets}. Raises ${solution.raises}.${rake}${tidied}${solution.locks ? ` Locked decisions: ${count(solution.locks)}.` : ""}`));
  fill(find("#solver-line"), lineButtons(steps));
  find("#solver-line").scrollLeft = find("#solver-line").scrollWidth;
  fill(find("#solver-situation"), cards(node.board), span("", situation(node, money)));
  fill(find("#solver-actions"), waysOn(game, node, steps, colours));
  fill(find("#solver-onward"), onward(game, node));
  const combo = followed(node);
  fill(find("#solver-hand"), combo && followedTable(node, combo, money, inBlinds ? " in big blinds" : ""));
  if (combo && isNew) {
    chosen = game.grid.flat().find(({ combos }) => combos.includes(combo)).name;
    find("#solver-hand").scrollIntoView({ block: "nearest" });
  }
  find("#solver .grids").hidden = node.player === null;
  if (node.player === null) return;
  fill(find("#solver-grid"), grid(game, node, colours, money));
  fill(find("#solver-classes"), classTable(node, colours, money));
}
