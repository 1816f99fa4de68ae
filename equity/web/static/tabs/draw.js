// The odds of a draw from any deck.

import { TOOLS } from "../core/address.js";
import { amounts } from "../core/amounts.js";
import { element, fill, find, remark, say, span, table } from "../core/dom.js";
import { count, percent, plural } from "../core/format.js";
import { state, watch } from "../core/state.js";
import { chart } from "../widgets/charts.js";
import { tool } from "../widgets/tool.js";

const TITLES = ["Chance", "One in", "Odds against"];

const short = (ratio) => (ratio >= 100 && ratio < 1e15 ? count(Math.round(ratio)) : `${Number(ratio.toPrecision(3))}`);

/** Only certainty is shown as 0% or 100%. */
function chanceCells(row, name) {
  const [chance, exact] = [row[name], row.exact[name]];
  if (exact === "0") return ["0%", "never", ""];
  if (exact === "1") return ["100%", "always", ""];
  if (chance < 1e-300) return ["<1e-298%", "", ""];
  if (chance > 0.9999) return [">99.99%", "1 in 1", ""];
  const against = (1 - chance) / chance;
  return [
    chance > 0.001 ? percent(chance, 2) : `${short(100 * chance)}%`,
    `1 in ${short(1 / chance)}`,
    against >= 1 ? `${short(against)} to 1` : `1 to ${short(1 / against)}`,
  ];
}

const goalOf = ({ hits }) => `At least ${`${hits}` === "1" ? "one" : hits.join(" and ")}`;
const titleOf = (answer) => `${goalOf(answer)} in ${plural(answer.draw, "card")}`;

function show(answer) {
  const [hits, goal] = [answer.hits.join(" and "), goalOf(answer)];
  const rows = { "First draw": "first_draw", "At least one": "at_least_one", "Exactly one": "exactly_one", None: "none" };
  if (hits !== "1") Object.assign(rows, { [`Exactly ${hits}`]: "exactly_hits", [goal]: "at_least_hits" });
  const wait = answer.expected_draws ? ` The first hit comes after ${count(answer.expected_draws)} draws on average.` : "";
  fill(find("#draw-summary"),
    element("h2", {}, titleOf(answer)),
    span("headline", chanceCells(answer, "at_least_hits")[0]),
    remark(`${plural(answer.remaining_desired, "out")} among ${plural(answer.remaining, "card")} left.${wait}`));
  fill(find("#draw-chances"), table([`Drawing ${answer.draw}`, ...TITLES],
    Object.entries(rows).map(([title, name]) => [title, ...chanceCells(answer, name)])));
  fill(find("#draw-table"), table(["Draws", goal, ...TITLES.slice(1)],
    answer.table.map((row) => [row.draw, ...chanceCells(row, "at_least_hits")])));
  const chances = answer.table.map((row) => row.at_least_hits);
  const isTiny = chances.every((chance) => chance < 1e-8) && chances.some(Boolean);
  chart(find("#odds .chart"), () => ({
    data: [{
      type: "bar",
      x: answer.table.map((row) => row.draw),
      y: chances.map((chance) => (isTiny ? 100 * chance : chance)),
      customdata: answer.table.map((row) => chanceCells(row, "at_least_hits")[0]),
      marker: { opacity: answer.table.map((row) => (row.draw === answer.draw ? 1 : 0.45)) },
      hovertemplate: "%{x}: %{customdata}<extra></extra>",
    }],
    layout: {
      xaxis: { title: { text: "Cards drawn" }, dtick: Math.ceil(answer.table.length / 10) },
      yaxis: { ...(isTiny ? { exponentformat: "e", ticksuffix: "%" } : { tickformat: ".3~p" }), rangemode: "tozero" },
    },
  }));
  return answer.warnings;
}

tool("draw", {
  prefix: "",
  readers: { deck: String, desired: amounts, seen: String, seen_desired: amounts, draw: String, hits: amounts, up_to: String },
  needs: { desired: "a whole number of outs" },
  examples: {
    "Flush draw": TOOLS.draw.example,
    "Open-ended": { deck: "52", desired: "8", seen: "5", draw: "2" },
    "Flop a set": { deck: "52", desired: "2", seen: "2", draw: "3" },
    Blackjack: { deck: "52", desired: "4 16", draw: "2" },
  },
  show,
  gist: (answer) => `${titleOf(answer)}: ${chanceCells(answer, "at_least_hits").filter(Boolean).slice(0, 2).join(", or ")}.`,
});

// The count is of outs unless some of it is among the cards seen.
watch(() => say(find("#desired-title"), /[1-9]/.test(state.seen_desired) ? "Desired cards in all" : "Outs"));
