// The tables of plays and of mistakes.

const PLAY_COLUMNS = (() => {
  const loss = (play) => inBlinds(play.loss, play.hand);
  const potOf = (play) => play.unread?.equities[0]?.pot ?? play.pot;
  const against = (source, { unread }) => unread?.equities.find((figure) => figure.source === source);
  const price = (play) => play.unread && needed(potOf(play), play.unread.call);
  const callEv = (play) => against("range", play)?.ev;
  const equity = (title, source) => ({ title, key: (play) => against(source, play)?.equity, text: (play) => equityText(against(source, play)) });
  const areJudged = (plays) => plays.some((play) => play.reason && !play.unread);

  // The figures of a bet faced with no read. Among judged plays they share one cell, or no row would fit.
  const UNREAD = [
    { title: "Needed", key: price, text: (play) => percent(price(play)) },
    equity("Range", "range"),
    { title: "Call's EV", key: (play) => inBlinds(callEv(play), play.hand), text: (play) => gainIn(callEv(play), play.hand) },
    equity("Hindsight", "hindsight"),
  ];

  function judgedBy(play) {
    if (play.basis) return block("grounds", groundsOf(play));
    if (!play.unread) return span("excuse muted", play.reason ?? NONE);
    const figures = UNREAD.filter(({ key }) => key(play) != null).map(({ title, text }) => labelled(title, text(play)));
    return block("grounds", span("tag", "no read"), span("grounds", figures));
  }

  return {
    deed: [
      ...handColumns((play) => play.hand),
      {
        title: "Street",
        style: "board",
        key: (play) => STREETS.indexOf(play.street),
        cell(play) {
          const board = boardOn(play.hand, play.street);
          return board ? cards(board) : span("muted", play.street);
        },
      },
      { title: "You", style: "titled", key: (play) => play.action, cell: (play) => deedOf(play.shoves ? "shove" : play.action, play.size, play.hand) },
    ],
    pot: { title: "Pot", style: "number", key: (play) => inBlinds(potOf(play), play.hand), cell: (play) => blindsIn(potOf(play), play.hand) },
    unread: UNREAD.map(({ title, key, text }) => ({
      title,
      style: "number",
      fits: (plays) => !areJudged(plays) && plays.some((play) => key(play) != null),
      key,
      cell: (play) => (key(play) == null ? NONE : text(play)),
    })),
    basis: { title: "Judged by", style: "judged", fits: areJudged, key: (play) => play.basis, cell: judgedBy },
    loss: { title: "Loss", style: "number", key: loss, cell: lossOf },
    verdict: {
      title: "Verdict",
      style: "number untitled",
      fits: (plays) => plays.some((play) => play.verdict),
      key: (play) => loss(play) ?? { mistake: 0, close: -1, good: -2 }[play.verdict],
      cell: (play) => (play.verdict ? [tag(play.verdict), ...(play.loss ? [" ", ...lossOf(play)] : [])] : NONE),
    },
    links: {
      title: "Try it",
      style: "link",
      fits: () => settings.spots !== null,
      cell: (play) => playLinks(play, play.odds ?? play.unread?.equities[0]),
    },
  };
})();

/** Returns a function that follows the filters, and one that lists the mistakes of one leak. @param {HTMLElement} section */
function listMistakes(section, mistakes) {
  const { deed, basis, loss, links } = PLAY_COLUMNS;
  const better = { title: "Better", style: "titled", key: (play) => play.better, cell: betterOf };
  const show = pagedTable(section, [...deed, better, basis, loss, links], {
    sortBy: "Loss",
    size: 25,
    opensHands: true,
    remark: (play) => play.reason,
    empty: () => "No mistake fits the filters.",
  });
  const menu = find("[name=leak]", section);
  const follow = () => show(mistakes.filter((play) => play.hand.kept && [play.leak, ""].includes(menu.value)));

  function pick(leak) {
    menu.value = leak;
    follow();
    menu.focus({ preventScroll: true });
    goTo(find("#filters")); // which stands just above, and may hide some
  }

  menu.onchange = follow;
  return /** @type {const} */ ([follow, pick]);
}

/** Returns a function that follows the filters. @param {HTMLElement} section */
function listPlays(section, plays) {
  const { deed, pot, unread, basis, verdict, links } = PLAY_COLUMNS;
  const show = pagedTable(section, [...deed, pot, ...unread, basis, verdict, links], {
    sortBy: "Pot",
    opensHands: true,
    empty: () => (plays.length ? "No play fits the filters." : "You had no decision to make in these hands."),
  });
  const fits = (play, { name, value }) => (value === "shove" ? play.shoves : (play[name] ?? "none") === value);

  function follow() {
    const chosen = findAll(".heading select", section).filter((menu) => menu.value).map(({ name, value }) => ({ name, value }));
    const kept = plays.filter((play) => play.hand.kept && chosen.every((choice) => fits(play, choice)));
    find("#unread").hidden = !kept.some((play) => play.unread);
    show(kept);
  }

  find(".heading", section).onchange = follow;
  return follow;
}
