/** Show one hand, street by street, in the dialog. */
const showHand = (() => {
  const dialog = find("dialog");

  find("button", dialog).onclick = () => dialog.close();
  dialog.onmousedown = ({ clientX: x, clientY: y, target }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  };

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

  const prizesTable = ({ prizes: { unit, seats }, hero, allInStreet }) => playersTable(
    [`In ${unit}`, "Stack's worth", "Net", "All-in EV"].slice(0, allInStreet ? 4 : 3),
    ["text", "number", "number", "number"],
    seats.map(([player, before, net, expected]) => [player, isolated(player), money(before), signed(net), signed(expected)]),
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

  const line = (className, ...parts) =>
    element("p", { className }, parts.filter(Boolean).map((part) => span("", part)));

  const verdict = (play, hand, deed, reason, ...lines) => block("verdict",
    line("deed", deed, play.verdict && tag(play.verdict), play.loss && span("cost", `Loss ${blinds(inBlinds(play.loss, hand))}`)),
    reason ? element("p", { className: "reason" }, reason) : null,
    ...lines);

  function decisionVerdict(decision, [faced, tight, loose, reason, others, prizeEv], hand) {
    const { action, call, inPrizes, shoveEv } = decision;
    const price = (pot) => `${money(pot)}, which needs ${percent(needed(pot, call))}`;
    const figureLine = (figure) => {
      const { source, error, pot, ev } = figure;
      return line("",
        [span(`tag ${source}`, source), ` ${equityText(figure)}`, error ? ` (standard error ${(100 * error).toFixed(2)}%)` : ""],
        source === "read" && tight != null && `Tight ${percent(tight)}, loose ${percent(loose)}`,
        pot !== faced && `Calls behind make the pot ${price(pot)}`,
        ["Call's EV ", signed(ev)],
        calculatorLink(decision, figure));
    };
    const unjudged = decision.source === "read" && decision.street !== "preflop" && action !== "raise"
      && "Not judged: with more betting, a hand seldom gets all its equity.";
    return verdict(decision, hand, [element("b", {}, `You ${action}`), `, with ${money(call)} to call into ${price(faced)}`], reason ?? unjudged,
      shoveEv != null && line("", ["Shove's EV ", signed(shoveEv)], prizeEv != null && ["In prizes ", signed(prizeEv)]),
      inPrizes != null && line("", `In prizes it needs ${percent(inPrizes)}`, ["Call's EV ", signed(prizeEv)]),
      decision.source ? [decision, ...others].map(figureLine) : line("", calculatorLink(decision, decision)));
  }

  function shoveVerdict(shove, reason, hand) {
    const { pot, risk, folds, foldsNeeded, whenCalled, ev, prizeEv } = shove;
    return verdict(shove, hand, [element("b", {}, "You shove"), ` ${money(risk)} into ${money(pot)}`], reason,
      line("",
        folds != null && `Fold chance ${percent(folds)}`,
        foldsNeeded != null && `Folds needed ${percent(foldsNeeded)}`,
        whenCalled != null && `Equity when called ${percent(whenCalled)}`,
        ev != null && ["EV ", signed(ev)],
        prizeEv != null && ["In prizes ", signed(prizeEv)]));
  }

  return (hand, details, decisions, shoves) => {
    const facts = [
      hand.site,
      hand.game,
      `${isStud(hand) ? "small bet" : "big blind"} ${money(hand.bigBlind)} ${hand.unit}`,
      hand.time,
      details.rake > 0 && `rake ${money(details.rake)}`,
    ];
    const verdicts = [
      ...decisions.map((one, at) => [one.street, decisionVerdict(one, details.decisions[at], hand)]),
      ...shoves.map((one, at) => [one.street, shoveVerdict(one, details.shoves[at], hand)]),
    ];
    const grids = []; // by the action's place in the hand, and taken off a street at a time
    for (const grid of details.grids) grids[grid[0]] = grid;
    const streets = details.streets.map(([street, pot, moves, shares]) => {
      const [list, range] = actionsAndRange(moves, grids.splice(0, moves.length), details);
      const bars = shares.length > 0 && equityBars(shares, details.hero);
      return element("section", { className: "street" },
        block("heading",
          element("h3", {}, isStud(hand) ? `${street} street` : street), cards(boardOn(hand, street)), street === details.allInStreet && tag("all-in"),
          span("pot muted", `Pot ${money(pot)}`)),
        isStud(hand) && studHands(details, street),
        block("columns", range ? [block("stack", list, bars), range] : [list, bars]),
        verdicts.filter(([on]) => on === street).map(([, node]) => node));
    });
    const boards = details.boards.map((board, at) => block("heading", element("h3", {}, `Board ${at + 1}`), cards(board)));
    find("#hand-title").textContent = `Hand ${hand.id}`;
    find("#hand-caveat").hidden = !decisions.some((one) => one.ev != null);
    find("#hand").replaceChildren(block("stack",
      element("p", { className: "facts muted" }, facts.filter(Boolean).map((fact) => span("", fact))),
      details.note && element("p", { className: "notice" }, details.note),
      hand.tags ? element("p", { className: "facts" }, hand.tags.split("\n").map((one) => span("", isolated(one)))) : null,
      details.yourNote && element("p", { className: "your-note" }, details.yourNote),
      seatsTable(details),
      details.prizes && prizesTable(details),
      details.prizeNote && element("p", { className: "small muted" }, `The hand stays in chips: ${details.prizeNote}.`),
      streets,
      boards.length > 0 && element("section", { className: "street boards" }, boards),
      element("p", { className: "small muted file" }, isolated(hand.file))));
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
  };
})();
