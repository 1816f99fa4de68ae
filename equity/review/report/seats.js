/** Each seat's share of hands played, and for one seat the hero's grid beside the chart's. @param {HTMLElement} section */
function showSeats(section) {
  const grids = block("seat-grids");

  function ownCell({ dealt, called, raised }, at) {
    if (!dealt[at]) return { fill: null, title: "never held here" };
    const title = `held ${plural(dealt[at], "time")}, raised ${whole(raised[at])}, called ${whole(called[at])}`;
    return { fill: (called[at] + raised[at]) / dealt[at], raises: raised[at] / dealt[at], title };
  }

  function chartCell({ chart_called: called, chart_raised: raised }, at) {
    return { fill: Math.min(called[at] + raised[at], 1), raises: raised[at], title: `raise ${often(raised[at])}, call ${often(called[at])}` };
  }

  const draw = (seat) => grids.replaceChildren(
    handGrid((at) => ownCell(seat, at), element("b", {}, "You"), `: ${seat.position}, ${seat.spot}`),
    handGrid((at) => chartCell(seat, at), element("b", {}, "The chart")));

  const cells = (name, texts) => texts.map((text) => element(name, { className: "number" }, text));
  const rows = settings.seats.map((seat, at) => {
    const choice = element("input", { type: "radio", name: "seat", value: seat.position, checked: at === 0, onchange: () => draw(seat) });
    return element("tr", { className: "opens", onclick: () => choice.click() },
      element("td", {}, element("label", {}, choice, seat.position)),
      cells("td", [whole(seat.hands), percent(seat.played), percent(seat.chart_played)]));
  });
  const head = element("tr", {}, element("th", {}, "Seat"), cells("th", ["Hands", "You", "Chart"]));
  const table = element("table", { ariaLabel: "Hands played from each seat" }, element("thead", {}, head), element("tbody", {}, rows));
  section.append(block("seat-view", table, grids));
  draw(settings.seats[0]);
}
