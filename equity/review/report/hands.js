/** Returns a function that follows the filters, and one that lists only the hands behind a figure. @param {HTMLElement} section */
function listHands(section, all) {
  const net = (hand) => inBlinds(hand.net, hand);
  const allInEv = (hand) => (hand.allIn ? hand.adjusted : null);
  const columns = [
    ...handColumns((hand) => hand),
    { title: "Board", style: "wide", cell: (hand) => cards(hand.board) },
    timeColumn("wide muted"),
    { title: "Game", style: "wide muted", key: gameOf, cell: gameOf },
    {
      title: "Big blind",
      style: "wide muted",
      key: (hand) => hand.unit + Number(hand.bigBlind).toFixed(8).padStart(30),
      cell: (hand) => `${money(hand.bigBlind)} ${hand.unit.replace("tournament ", "")}`,
    },
    {
      title: "All-in EV",
      style: "number wide",
      key: (hand) => inBlinds(allInEv(hand), hand),
      cell: (hand) => signed(allInEv(hand)),
    },
    { title: "Net", style: "number", key: net, cell: (hand) => signed(hand.net) },
    { title: "In blinds", style: "number", key: net, cell: (hand) => signed(net(hand), blinds) },
  ];
  const [input, picked] = [find("input", section), find("#picked")];
  const [every, toggle] = findAll("button", picked);
  let isPicked = (_) => true;
  let figure = /** @type {?Json} */ (null); // whose hands are listed

  function empty() {
    if (!all.length) return find("#filtering") ? NO_HAND_FITS : "No hands were read.";
    if (!all.some((hand) => hand.kept)) return NO_HAND_FITS;
    if (!input.value.trim()) return "No hand here counts for this figure.";
    return all.some(searchFor(input.value)) ? "The hands that match the search are all filtered out." : "No hand matches the search.";
  }

  const show = pagedTable(section, columns, { sortBy: "Time", opensHands: true, empty });
  const search = () => show(all.filter((hand) => hand.kept && isPicked(hand)).filter(searchFor(input.value)));

  function list(wanted) {
    figure = wanted;
    picked.hidden = !wanted;
    isPicked = wanted ? isBehind(wanted) : () => true;
    if (wanted) {
      const { title, everyChance } = wanted;
      toggle.hidden = !STATISTICS.has(wanted.figure);
      toggle.textContent = everyChance ? "Show only those that count" : "Show every chance";
      find("b", picked).textContent = toggle.hidden ? title : `${title}: ${everyChance ? "every chance" : "where you did so"}`;
    }
    search();
  }

  function pick(wanted) {
    input.value = "";
    list(wanted);
    goTo(section);
  }

  every.onclick = () => pick(null);
  toggle.onclick = () => list({ ...figure, everyChance: !figure?.everyChance });
  input.oninput = search;
  keep("choice", "figure", () => figure, list);
  return /** @type {const} */ ([search, pick]);
}
