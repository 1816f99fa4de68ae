/** The hero's hands by the unit that they were played for, the commonest first. */
function byUnit(hands) {
  const units = grouped(hands, (hand) => (hand.net == null ? [] : [hand.unit]));
  return new Map([...units].sort(([, a], [, b]) => b.length - a.length));
}

/** The panel of one unit's totals. A tournament's are in big blinds, since its chips do not add. */
function totalPanel([unit, hands]) {
  const sum = (amountOf) => hands.reduce((total, hand) => total + amountOf(hand), 0);
  const places = hands.reduce((most, { net }) => Math.max(most, net.split(".")[1]?.length ?? 0), 2);
  const inMoney = (amountOf) => sum(amountOf).toFixed(places).replace(/\.0+$/, "");
  const blindsOf = (amountOf) => sum((hand) => amountOf(hand) / hand.bigBlind);
  const total = (amountOf) =>
    (unit === TOURNAMENT ? signed(toTenth(blindsOf(amountOf)), blinds) : signed(inMoney(amountOf)));
  const rate = (amountOf) => `${withSign(toTenth((100 * blindsOf(amountOf)) / hands.length), tenths)} bb/100`;
  const [net, adjusted] = [(hand) => Number(hand.net), (hand) => Number(hand.adjusted)];
  const figure = (label, value, ...remark) => element("div", {},
    element("dt", {}, label),
    element("dd", { className: "figure" }, value),
    element("dd", { className: "muted" }, remark));
  return element("section", { className: "panel total", ariaLabel: `Results in ${unit}` }, element("dl", {},
    figure("Hands", whole(hands.length), "played for ", element("b", {}, unit)),
    figure("Net", total(net), rate(net), unit === TOURNAMENT && `, ${withSign(inMoney(net))} chips`),
    figure("All-in adjusted", total(adjusted), rate(adjusted)),
    figure("All-in luck", total((hand) => hand.net - hand.adjusted), `over ${plural(sum((hand) => hand.allIn), "all-in")}`)));
}

/** The totals, and real against all-in-adjusted winnings. Returns a function that shows some hands.
 * @param {HTMLElement} totals @param {HTMLElement} section */
function showResults(totals, section) {
  const [graph, select] = [find("#graph"), find("select", section)];
  let units = new Map();
  let played = [];
  const open = openerOf("graph", () => played);

  function figure() {
    const byBlinds = find("input:checked", section).value === "blinds";
    played = units.get(select.value) ?? [];
    const line = (name, amountOf, width, token) => {
      const y = new Float64Array(played.length + 1);
      for (const [at, hand] of played.entries()) y[at + 1] = y[at] + amountOf(hand) / (byBlinds ? hand.bigBlind : 1);
      const hovertemplate = byBlinds ? "%{y:,.1f} bb" : "%{y:,.2f}";
      return { name, y, mode: "lines", line: { width, color: Theme.colour(token) }, hovertemplate };
    };
    return {
      data: [
        line("Without showdown", (hand) => (showsDown(hand) ? 0 : hand.net), 1.2, "loss"),
        line("At showdown", (hand) => (showsDown(hand) ? hand.net : 0), 1.2, "series-3"),
        line("All-in adjusted", (hand) => hand.adjusted, 1.8, "series-2"),
        line("Real", (hand) => hand.net, 2.2, "series-1"), // on top, where they meet
      ],
      layout: {
        hovermode: "x unified",
        legend: { traceorder: "reversed" },
        xaxis: {
          title: { text: "Hands played" },
          tickformat: ",d",
          dtick: played.length < 10 ? 1 : undefined,
          showgrid: false,
          zeroline: false,
        },
        yaxis: { tickformat: ",~f", ticksuffix: byBlinds ? " bb" : "", ticklabelstandoff: 6, fixedrange: true },
      },
    };
  }

  const chooseScale = () => (find(`[value=${select.value === TOURNAMENT ? "blinds" : "money"}]`, section).checked = true);

  async function draw() {
    const plot = await Theme.chart(graph, figure);
    plot.removeAllListeners("plotly_click");
    plot.on("plotly_click", ({ points: [{ x }] }) => x > 0 && open(x - 1));
  }

  [select.onchange, section.onchange] = [chooseScale, draw];
  return (hands) => {
    const unit = select.value;
    units = byUnit(hands);
    totals.replaceChildren(...[...units].map(totalPanel));
    select.replaceChildren(...[...units.keys()].map((one) => new Option(one, one, false, one === unit)));
    select.hidden = units.size < 2;
    if (select.value !== unit) chooseScale();
    totals.hidden = section.hidden = !units.size;
    return units.size && draw();
  };
}
