(() => {
  function listSkipped(section, skipped) {
    const columns = [
      { title: "File", style: "text", key: (one) => one.file, cell: (one) => isolated(one.file) },
      { title: "Hand", style: "text", key: (one) => idKey(one.id), cell: (one) => one.id ?? NONE },
      { title: "Reason", style: "text", key: (one) => one.reason, cell: (one) => one.reason },
    ];
    pagedTable(section, columns, {})(skipped);
  }

  /** They are buttons, since a link to a section would add to the history. */
  function offerSections() {
    for (const button of findAll("nav button")) button.onclick = () => goTo(find(`#${button.value}`));
  }

  async function start() {
    const [hands, plays, mistakes] = await Promise.all(["hands", "plays", "mistakes"].map(load));
    for (const [number, hand] of hands.entries()) Object.assign(hand, { number, plays: [] });
    for (const play of plays) {
      play.hand = hands[play.number];
      play.place = play.hand.plays.push(play) - 1;
    }

    const [showHands, pick] = listHands(find("#hands"), hands);
    /** @type {((kept: Json[]) => unknown)[]} */
    const views = [showHands];
    if (find("#winnings")) {
      views.push(listPlays(find("#plays"), plays), showResults(find("#totals"), find("#winnings")), showStats(find("#statistics"), hands, pick));
    }
    if (find("#leaks")) {
      const blamed = mistakes.map(({ number, place, leak }) => ({ ...hands[number].plays[place], leak }));
      const [showMistakes, pickLeak] = listMistakes(find("#mistakes"), blamed);
      views.push(showMistakes);
      listLeaks(find("#leaks"), find("#lead"), pickLeak);
    }
    if (find("#seats")) showSeats(find("#seats"));
    await startFilters(find("#filters"), hands, (kept) => Promise.all(views.map((show) => show(kept))));
    if (find("#tournaments")) listTournaments(find("#tournaments"), await load("tournaments"));
    if (find("#skipped")) listSkipped(find("#skipped"), await load("skipped"));
    offerSections();
    await restoreView();
    if (location.hash === "#hand" && hands.length === 1) await openerOf("only", () => hands)(0);
    find("main").ariaBusy = "false";
  }

  start().catch(fail);
})();
