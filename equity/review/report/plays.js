/** The tables of mistakes, leaks, decisions and shoves. Returns a function that follows the filters. */
function listPlays(allDecisions, allShoves, hands, openHand) {
  const handOf = (play) => hands[play.number];
  const open = (play) => openHand(handOf(play));
  const lossOf = (play) => inBlinds(play.loss, handOf(play));
  const cost = (count) => (count ? span("cost", blinds(count)) : span("muted", NONE));
  const isShove = (play) => play.action === "shove";
  let [decisions, shoves, counted] = /** @type {Json[][]} */ ([[], [], []]);

  const share = (title, key, style = "") =>
    ({ title, style: `number ${style}`, key, cell: (play) => percent(key(play)) });
  const amount = (title, key, style = "", /** @type {Function} */ format = money) => ({
    title,
    style: `number ${style}`,
    key: (play) => inBlinds(key(play), handOf(play)),
    cell: (play) => format(key(play)),
  });

  /** A shove's price and read are chances of a fold. A shove that was missed has neither. */
  const orFolds = (column, field) => ({
    ...column,
    key: (play) => (isShove(play) || play.shoveEv != null ? play[field] : column.key(play)),
    cell(play) {
      if (play.shoveEv != null) return NONE;
      return isShove(play) && play[field] != null ? `${percent(play[field])} folds` : column.cell(play);
    },
  });

  const place = [
    ...handColumns(handOf),
    {
      title: "Street",
      style: "board",
      key: (play) => STREETS.indexOf(play.street),
      cell(play) {
        const board = boardOn(handOf(play), play.street);
        return board ? cards(board) : span("muted", play.street);
      },
    },
  ];
  const units = new Set(hands.filter((hand) => hand.net != null).map((hand) => hand.unit));
  const unit = units.size < 2 ? [] : [{
    title: "Unit",
    style: "wide muted",
    key: (play) => handOf(play).unit,
    cell: (play) => handOf(play).unit.replace("tournament ", ""),
  }];
  const action = { title: "You", key: (play) => play.action, cell: (play) => play.action };
  const price = share("Needed", (play) => (isShove(play) ? null : play.inPrizes ?? needed(play.pot, play.call)));
  const hindsight = share("Hindsight", (play) => play.hindsight, "muted");
  const loss = { title: "Loss", style: "number", key: lossOf, cell: (play) => cost(lossOf(play)) };
  const verdict = {
    title: "Verdict",
    style: "number",
    key: (play) => lossOf(play) ?? { mistake: 0, close: -1, good: -2 }[play.verdict],
    cell: (play) => (play.verdict ? [tag(play.verdict), play.loss && [" ", cost(lossOf(play))]].flat() : NONE),
  };
  const link = settings.spots === null ? [] : [{
    title: "Try it",
    style: "link",
    cell: (play) => calculatorLink(play, isShove(play) ? { obstacle: "fold equity" } : play),
  }];

  const showMistakes = pagedTable(find("#mistakes"), [
    ...place,
    action,
    orFolds(price, "foldsNeeded"),
    orFolds({ ...share("Read", (play) => play.equity), cell: equityText }, "folds"),
    hindsight,
    loss,
    ...link,
  ], {
    sortBy: "Loss",
    size: 5,
    open,
    remark: (play) => play.reason,
    empty: () => (counted.length
      ? `No mistakes in ${plural(counted.length, "decision")}, of which ${whole(counted.filter((play) => play.verdict).length)} could be judged.`
      : "No mistakes, as nothing here could be judged. Only Hold'em decisions with your cards known have a read."),
  });

  const count = (title, field) => ({ title, style: "number", key: (leak) => leak[field], cell: (leak) => whole(leak[field]) });
  const showLeaks = pagedTable(find("#leaks"), [
    { title: "Position", key: (leak) => settings.positions.indexOf(leak.position), cell: (leak) => leak.position },
    { title: "Street", key: (leak) => STREETS.indexOf(leak.street), cell: (leak) => leak.street },
    count("Decisions", "decisions"),
    count("Judged", "judged"),
    count("Mistakes", "mistakes"),
    { title: "Loss", style: "number", key: (leak) => leak.loss, cell: (leak) => cost(leak.loss) },
  ], { sortBy: "Loss", size: 5, empty: () => "Nothing here has a read." });

  function leaks() {
    const found = new Map(settings.positions.flatMap((position) => STREETS.map((street) =>
      [position + street, { position, street, decisions: 0, judged: 0, mistakes: 0, loss: 0 }])));
    for (const play of counted) {
      const leak = found.get(handOf(play).position + play.street);
      leak.decisions++;
      leak.judged += play.verdict != null;
      leak.mistakes += play.verdict === "mistake";
      leak.loss += lossOf(play);
    }
    return [...found.values()].filter((leak) => leak.decisions);
  }

  const foreseen = (field) => (play) => (play.source === "hindsight" ? null : play[field]);
  const equity = foreseen("equity");
  const showDecisions = pagedTable(find("#decisions"), [
    ...place,
    action,
    ...unit,
    amount("Pot", (play) => play.pot),
    amount("To call", (play) => play.call, "wide"),
    price,
    {
      ...share("Equity", equity),
      cell: (play) => (equity(play) == null ? NONE : [span("tag", play.source), span("share", equityText(play))]),
    },
    amount("Call's EV", foreseen("ev"), "wide", signed),
    hindsight,
    verdict,
    ...link,
  ], { sortBy: "Pot", open, empty: () => (decisions.length ? "Nothing matches." : "You faced no bets.") });

  function filterDecisions() {
    const chosen = findAll("#decisions select").filter((select) => select.value);
    const wanted = chosen.map((select) => [select.name, select.value]);
    showDecisions(decisions.filter((play) => wanted.every(([field, value]) => (play[field] ?? "none") === value)));
  }
  find("#decisions").onchange = filterDecisions;

  const inPrizes = allShoves.every((play) => play.prizeEv == null) ? [] : [{
    title: "In prizes",
    style: "number",
    key: (play) => play.prizeEv && Number(play.prizeEv),
    cell: (play) => signed(play.prizeEv),
  }];
  const showShoves = pagedTable(find("#shoves"), [
    ...place,
    ...unit,
    amount("Pot", (play) => play.pot, "wide"),
    amount("Risk", (play) => play.risk),
    share("Fold chance", (play) => play.folds),
    share("Folds needed", (play) => play.foldsNeeded, "wide"),
    share("When called", (play) => play.whenCalled),
    amount("EV", (play) => play.ev, "", signed),
    ...inPrizes,
    verdict,
  ], { sortBy: "Risk", open, empty: () => "You made no all-in bets or raises." });

  return () => {
    [decisions, shoves] = [allDecisions, allShoves].map((plays) => plays.filter((play) => handOf(play).kept));
    counted = decisions.concat(shoves).filter((play) => play.counted);
    showMistakes(counted.filter((play) => play.verdict === "mistake").sort((a, b) => a.number - b.number));
    showLeaks(leaks());
    filterDecisions();
    showShoves(shoves);
  };
}
