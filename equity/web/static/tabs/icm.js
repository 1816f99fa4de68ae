// What each stack is worth in prize money.

import { TOOLS } from "../core/address.js";
import { amounts } from "../core/amounts.js";
import { bar, element, fill, find, say, span, table } from "../core/dom.js";
import { chips, count, money, percent, plural } from "../core/format.js";
import { leftOut } from "../core/prizes.js";
import { tool } from "../widgets/tool.js";

const MOST_ROWS = 1000;
const MOST_SUMMED_UP = 9;
const sum = (numbers) => numbers.reduce((total, number) => total + number);

function show({ values, method, std_errors }, question) {
  const { stacks } = question;
  const [inPlay, pool, sampled] = [sum(stacks), sum(values), method !== "exact"];
  const longest = stacks.reduce((most, stack) => Math.max(most, stack)) / inPlay; // no share of the prizes is larger
  const rows = values.slice(0, MOST_ROWS).map((value, seat) => [
    seat + 1,
    chips(stacks[seat]),
    element("strong", {}, money(value)),
    ...(sampled ? [`±${money(std_errors[seat])}`] : []),
    percent(stacks[seat] / inPlay, 2),
    percent(value / pool, 2),
    span("bars", bar(stacks[seat] / inPlay / longest), bar(value / pool / longest)),
  ]);
  const titles = ["Player", "Stack", "Value", ...(sampled ? ["Std error"] : []), "Of the chips", "Of the prizes", ""];
  const more = values.length > MOST_ROWS ? ` The first ${count(MOST_ROWS)} are shown.` : "";
  fill(find("#icm-values"), table(titles, rows));
  say(find("#icm-method"), `${sampled ? "Monte Carlo" : "Exact"}: ${money(pool)} among ${plural(values.length, "player")}.${more}`);
  return leftOut(question);
}

tool("icm", {
  readers: { stacks: amounts, prizes: amounts, before: amounts },
  needs: { stacks: "the stack of every player who is left", prizes: "the prizes, from first place down" },
  examples: {
    "Three left": TOOLS.icm.example,
    "Final table": {
      icm_stacks: "412000 305000 268000 190000 144000 97000 61000 38000 15000",
      icm_prizes: "3000 2000 1400 1000 750 600 500 400 350",
    },
    Satellite: { icm_stacks: "9000 6000 4000 2500 1000 500", icm_prizes: "100 100 100 100" },
  },
  show,
  gist: ({ values }) => `The stacks are worth ${values.slice(0, MOST_SUMMED_UP).map(money).join(" · ")}${values.length > MOST_SUMMED_UP ? " …" : ""}`,
});
