// Whether Player 1 should call, in chips and in a tournament's prizes.

import { block, element, remark, span, table } from "../../core/dom.js";
import { count, fixed, percent, plusMinus, signed } from "../../core/format.js";
import { leftOut } from "../../core/prizes.js";

export const VERDICTS = { call: "Call", fold: "Fold", close: "Too close to tell" };

const price = (odds) => (odds === null ? "a free call" : `${count(odds)} to 1`);
const heading = (verdict, figure) => block("heading", element("strong", {}, VERDICTS[verdict]), figure);

const inChips = ({ verdict, break_even, odds, call_ev }) => [
  heading(verdict, span("ev", `EV of a call ${fixed(call_ev, 2)}`)),
  remark(`Player 1 needs ${percent(break_even)} (${price(odds)}), before rake and later betting.`),
];

function inPrizes(result, question) {
  const error = result.icm_std_error ? ` In prizes, the std error of what it needs is ${plusMinus(result.icm_std_error)}.` : "";
  const [needed, untied] = [result.icm_needed, result.icm_break_even].map((share) => percent(share));
  const ties = needed === untied ? "" : ` With no ties, a call would need ${untied} in prizes.`;
  return [
    heading(result.verdict, span("premium", `Risk premium ${fixed(100 * (result.icm_needed - result.break_even), 1)} points`)),
    table(["Player 1", "In chips", "In prizes"], [
      ["Needs", percent(result.break_even), needed],
      ["EV of a call", fixed(result.call_ev, 2), signed(result.icm_call_ev)],
      ["Verdict", VERDICTS[result.chip_verdict], VERDICTS[result.verdict]],
    ]),
    remark(`The price is ${price(result.odds)}. Later betting is left out.${ties}${error}`),
    ...leftOut(question).map((text) => element("p", { className: "note" }, text)),
  ];
}

export const verdict = (result, question) => block(`verdict ${result.verdict}`,
  result.chip_verdict ? inPrizes(result, question) : inChips(result),
  Number(result.call) > Number(result.pot) && remark("The call is larger than the pot, which should include the bet."));
