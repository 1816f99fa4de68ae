// The odds of a draw from any deck.

import { FLUSH_DRAW, NO_DRAW } from "./address.js";
import { Asker, Refusal } from "./api.js";
import { chart } from "./charts.js";
import { element, fill, find, markStale, remark, say, span, table } from "./dom.js";
import { bind, flagAmong } from "./fields.js";
import { count, percent, plural } from "./format.js";
import { state, update, watch } from "./state.js";

const FIELDS = Object.keys(NO_DRAW);
const BY_KIND = ["desired", "seen_desired", "hits"];
const TITLES = ["Chance", "One in", "Odds against"];
const EXAMPLES = {
  "Flush draw": FLUSH_DRAW,
  "Open-ended": { deck: "52", desired: "8", seen: "5", draw: "2" },
  "Flop a set": { deck: "52", desired: "4", seen: "2", seen_desired: "2", draw: "3" },
  Blackjack: { deck: "52", desired: "4 16", draw: "2" },
};
const odds = find("#odds");

function numbers(field) {
  const text = state[field].trim();
  const parts = text.split(/,?\s+/);
  const several = BY_KIND.includes(field);
  if (!parts.every((part) => /^\d{1,15}$/.test(part)) || (parts.length > 1 && !several)) {
    const wanted = several ? "a whole number, or several with spaces between" : "a whole number";
    throw new Refusal(text ? `Give ${wanted}, not “${text}”.` : `Give ${wanted}.`, field);
  }
  return several ? parts.map(Number) : Number(text);
}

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

function show(answer) {
  const hits = answer.hits.join(" and ");
  const goal = hits === "1" ? "At least one" : `At least ${hits}`;
  const rows = { "First draw": "first_draw", "At least one": "at_least_one", "Exactly one": "exactly_one", None: "none" };
  if (hits !== "1") Object.assign(rows, { [`Exactly ${hits}`]: "exactly_hits", [goal]: "at_least_hits" });
  const wait = answer.expected_draws ? ` The first hit comes after ${count(answer.expected_draws)} draws on average.` : "";
  fill(find("#draw-summary"),
    element("h2", {}, `${goal} in ${plural(answer.draw, "card")}`),
    span("headline", chanceCells(answer, "at_least_hits")[0]),
    remark(`${plural(answer.remaining, "card")} left, ${count(answer.remaining_desired)} desired.${wait}`));
  fill(find("#draw-chances"), table([`Drawing ${answer.draw}`, ...TITLES],
    Object.entries(rows).map(([title, name]) => [title, ...chanceCells(answer, name)])));
  fill(find("#draw-table"), table(["Draws", goal, ...TITLES.slice(1)],
    answer.table.map((row) => [row.draw, ...chanceCells(row, "at_least_hits")])));
  chart(find(".chart", odds), () => ({
    data: [{
      type: "bar",
      x: answer.table.map((row) => row.draw),
      y: answer.table.map((row) => row.at_least_hits),
      marker: { opacity: answer.table.map((row) => (row.draw === answer.draw ? 1 : 0.45)) },
      hovertemplate: "%{x}: %{y:.2%}<extra></extra>",
    }],
    layout: {
      xaxis: { title: { text: "Cards drawn" }, dtick: Math.ceil(answer.table.length / 10) },
      yaxis: { tickformat: ".3~%", rangemode: "tozero" },
    },
  }));
}

function conclude(refusal) {
  odds.hidden = Boolean(refusal);
  say(find("#draw-note"), flagAmong(FIELDS, refusal));
  markStale([odds], false);
}

const asker = new Asker("/api/draw", {
  waiting: () => markStale([odds], true),
  refused: conclude,
  answered(answer) {
    conclude(null);
    show(answer);
  },
});

bind(...FIELDS);
fill(find("#draw-examples"), Object.entries(EXAMPLES).map(([title, draw]) =>
  element("button", { className: "small", onclick: () => update({ ...NO_DRAW, ...draw }) }, title)));

function question() {
  const given = FIELDS.filter((field) => field === "desired" || state[field].trim());
  return Object.fromEntries(given.map((field) => [field, numbers(field)]));
}

watch(() => state.tab === "draw" && asker.askTyped(question));
