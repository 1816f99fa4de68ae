// What a play's row and its place in a hand both say. Amounts are in big blinds, or else name their unit.

/** Such as "call 4.0 bb" or "raise to 9.0 bb". */
const deedOf = (action, size, hand) =>
  span("", action, action === "raise" && size && " to", size && " ", size && span("labelled", blindsIn(size, hand)));

function betterOf({ basis, better, solved, hand }) {
  if (basis === "pushfold" && better === "raise") return "shove";
  const [action, size] = solved?.options[solved.rival] ?? [];
  return action === better ? deedOf(action, size, hand) : better;
}

/** A loss in prizes is also given as so many big blinds of average worth. */
const lossOf = ({ loss, prizeLoss, hand }) =>
  [cost(inBlinds(loss, hand)), prizeLoss && span("in-prizes muted", prizeIn(money(prizeLoss), hand))];

/** The EVs of a solved play's options: all of them, or only the one taken and its best rival. */
function optionsTable({ solved: { options, taken, rival }, hand }, isWhole) {
  const places = isWhole ? [...options.keys()] : [taken, rival].filter((at) => at != null);
  const line = (className, ...texts) =>
    element("div", { role: "row", className }, texts.map((text) => element("span", { role: "cell" }, text)));
  return element("div", { role: "table", className: "options" },
    line("muted", [tag("solver"), " EV vs"], "perfect", "read"),
    places.map((at) => {
      const [action, size, ...evs] = options[at];
      return line(at === taken ? "taken" : "", deedOf(action, size, hand), ...evs.map((ev) => gainIn(ev, hand)));
    }));
}

const labelled = (label, text, className = "") => span(`labelled ${className}`, span("muted", label), ` ${text}`);

/** A play's basis and the figures that judged it, and no others. */
const groundsOf = (play, isWhole = false) =>
  (play.basis === "solver" ? [optionsTable(play, isWhole)] : [tag(play.basis), span("grounds", figuresOf(play))]);

function figuresOf({ action, chart, gain, odds, hand }) {
  if (chart) {
    return [span("muted", "Experts "), span("grounds", chart.map(([deed, chance]) => labelled(deed, often(chance), deed === action ? "taken" : "")))];
  }
  if (gain) {
    const [other, chips, prizes] = gain;
    return [span("muted", `Shoving over ${other}ing `), span("", prizes == null ? gainIn(chips, hand) : prizeIn(withSign(prizes), hand))];
  }
  return odds ? [labelled("Equity", equityText(odds)), labelled(odds.inPrizes ? "needed in prizes" : "needed", percent(odds.needed))] : [];
}
