/** One hand, street by street. */
const handView = (() => {
  /** Each row is a player and their cells. */
  function playersTable(titles, styles, rows, hero) {
    const row = (cell, className, values) =>
      element("tr", { className }, titles.map((_, column) => element(cell, { className: styles[column] }, values[column])));
    return block("frame", element("table", { className: "seats" },
      element("thead", {}, row("th", "", titles)),
      element("tbody", {}, rows.map(([player, ...values]) => row("td", player === hero ? "hero" : "", values)))));
  }

  const seatsTable = ({ seats, hero, allInStreet }) => playersTable(
    ["Seat", "Player", "Stack", "Cards", "Net", "All-in EV"].slice(0, allInStreet ? 6 : 5),
    ["muted", "text", "number", "held", "number", "number"],
    seats.map(([player, position, stack, held, net, expected]) =>
      [player, position ?? NONE, isolated(player), money(stack), cards(held), signed(net), signed(expected)]),
    hero);

  const prizesTable = ({ prizes, hero, allInStreet }, unit) => playersTable(
    [`In ${unit}`, "Stack's worth", "Net", "All-in EV"].slice(0, allInStreet ? 4 : 3),
    ["text", "number", "number", "number"],
    prizes.map(([player, before, net, expected]) => [player, isolated(player), money(before), signed(net), signed(expected)]),
    hero);

  /** A street's actions, and the range after one of them: at first, the last. */
  function actionsAndRange(moves, grids, { seats, hero }) {
    const shown = block("shown");
    const buttons = [];
    const items = moves.map(([seat, folds, deed], at) => {
      const [actor, position] = seats[seat];
      const words = () => span("words", isolated(actor), ` ${deed}`);
      const className = actor === hero ? "hero" : folds ? "muted" : "";
      const item = element("li", { className }, span("position muted", position), words());
      if (!grids[at]) return item;
      const [, share, cells] = grids[at];
      const button = element("button", { type: "button", title: "Show the range after this action" }, percent(share));
      button.onclick = () => {
        for (const other of buttons) other.ariaPressed = String(other === button);
        shown.replaceChildren(rangeGrid(cells, words(), span("muted", `: ${percent(share)} of hands`)));
      };
      buttons.push(button);
      item.append(button);
      return item;
    });
    buttons.at(-1)?.onclick();
    return [element("ol", { className: "actions" }, items), buttons.length > 0 && shown];
  }

  /** The hands of those who were dealt a card on a street of stud. */
  function studHands({ seats }, street) {
    const dealt = seats.filter(([, , , held]) => cardsIn(held).length >= 3 + STUD_STREETS.indexOf(street));
    return dealt.length > 0 && block("dealt", dealt.map(([player, , , held]) => span("", isolated(player), cards(heldOn(held, street)))));
  }

  function equityBars(shares, hero) {
    return block("equities", span("small muted", "Equity, with the cards shown"),
      shares.map(([player, share]) => {
        const bar = block("bar", element("i", { style: `width: ${100 * share}%` }));
        return block(player === hero ? "equity hero" : "equity", isolated(player), bar, span("", percent(share)));
      }));
  }

  return (hand, details) => {
    const facts = [
      hand.site,
      gameOf(hand),
      `${isStud(hand) ? "small bet" : "big blind"} ${money(hand.bigBlind)} ${hand.unit}`,
      hand.time,
      details.rake > 0 && `rake ${money(details.rake)}`,
    ];
    const grids = []; // by the action's place in the hand, and taken off a street at a time
    for (const grid of details.grids) grids[grid[0]] = grid;
    const streets = details.streets.map(([street, pot, moves, shares]) => {
      const [list, range] = actionsAndRange(moves, grids.splice(0, moves.length), details);
      const bars = shares.length > 0 && equityBars(shares, details.hero);
      const verdicts = hand.plays.filter((play) => play.street === street).map((play) => verdictOf(play, details.plays[play.place]));
      return element("section", { className: "street" },
        block("heading",
          element("h3", {}, isStud(hand) ? `${street} street` : street), cards(boardOn(hand, street)), street === details.allInStreet && tag("all-in"),
          span("pot muted", `Pot ${money(pot)}`)),
        isStud(hand) && studHands(details, street),
        block(range ? "columns ranged" : "columns", range ? [block("stack", list, bars), range] : [list, bars], verdicts.length > 0 && block("verdicts", verdicts)));
    });
    const boards = details.boards.map((board, at) => block("heading", element("h3", {}, `Board ${at + 1}`), cards(board)));
    return block("stack",
      element("p", { className: "facts muted" }, facts.filter(Boolean).map((fact) => span("", fact))),
      details.note && element("p", { className: "notice" }, details.note),
      hand.tags ? element("p", { className: "facts" }, hand.tags.split("\n").map((one) => span("", isolated(one)))) : null,
      details.yourNote && element("p", { className: "your-note" }, details.yourNote),
      seatsTable(details),
      details.prizes && prizesTable(details, hand.prizeUnit),
      details.prizeNote && element("p", { className: "small muted" }, `The hand stays in chips: ${details.prizeNote}.`),
      streets,
      boards.length > 0 && element("section", { className: "street boards" }, boards),
      element("p", { className: "small muted file" }, isolated(hand.file)),
      streets.some((street) => find(".call-ev", street)) && element("p", { className: "small muted" }, settings.caveat));
  };
})();
