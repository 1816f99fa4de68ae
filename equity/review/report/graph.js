"use strict";

/** Real against all-in-adjusted winnings, in one unit at a time. */
async function drawWinnings(section, hands, open) {
  const graph = section.querySelector("#graph");
  let played = [];

  function figure() {
    const unit = section.querySelector("select").value;
    const inBlinds = section.querySelector("input:checked").value === "blinds";
    played = hands.filter((hand) => hand.net != null && hand.unit === unit);
    const line = (name, field, width) => {
      const y = new Float64Array(played.length + 1);
      played.forEach((hand, at) => (y[at + 1] = y[at] + hand[field] / (inBlinds ? hand.bigBlind : 1)));
      const hovertemplate = inBlinds ? "%{y:,.1f} bb" : "%{y:,.2f}";
      return { name, y, mode: "lines", line: { width }, hovertemplate };
    };
    const [real, adjusted] = [line("Real", "net", 2.2), line("All-in adjusted", "adjusted", 1.8)];
    real.line.color = Theme.colour("series-1");
    adjusted.line.color = Theme.colour("series-2");
    return {
      data: [adjusted, real], // the real line is on top where they meet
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
        yaxis: { tickformat: ",~f", ticksuffix: inBlinds ? " bb" : "", ticklabelstandoff: 6, fixedrange: true },
      },
    };
  }

  const units = section.querySelector("select");
  units.onchange = () => (section.querySelector(`input[value=${units.selectedOptions[0].dataset.scale}]`).checked = true);
  units.onchange();
  section.onchange = () => Theme.chart(graph, figure);
  await section.onchange();
  graph.on("plotly_click", ({ points: [{ x }] }) => x > 0 && open(played[x - 1]));
}
