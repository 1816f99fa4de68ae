(() => {
  const blocks = (kind) => findAll(`[data-block="${kind}"]`);

  /** The rows of one block. @param {HTMLElement} script */
  async function inflate(script) {
    const text = atob(script.textContent);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
    const columns = await new Response(stream).json();
    const fields = Object.keys(columns);
    const rows = (columns[fields[0]] ?? []).map(() => ({ ...columns })); // one shape keeps them small
    for (const field of fields) for (let at = 0; at < rows.length; at++) rows[at][field] = columns[field][at];
    return rows;
  }

  const load = async (kind) => (await Promise.all(blocks(kind).map(inflate))).flat();

  /** Returns a function that follows the filters, and one that lists only the hands behind a figure. */
  function listHands(section, all, open) {
    const net = (hand) => inBlinds(hand.net, hand);
    const allInEv = (hand) => (hand.allIn ? hand.adjusted : null);
    const columns = [
      ...handColumns((hand) => hand),
      { title: "Board", style: "wide", cell: (hand) => cards(hand.board) },
      { title: "Time", style: "wide muted", key: (hand) => hand.time, cell: (hand) => hand.time?.slice(0, 16) ?? NONE },
      { title: "Game", style: "wide muted", key: (hand) => hand.game, cell: (hand) => hand.game },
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
    const empty = () => (all.length ? "Nothing matches." : "No hands were read.");
    const show = pagedTable(section, columns, { sortBy: "Time", open, empty });
    const input = find("input", section);
    let isPicked = (_) => true;
    const search = () => show(all.filter((hand) => hand.kept && isPicked(hand)).filter(searchFor(input.value)));

    /** `counts` tells in which of a statistic's chances the hero did so. */
    function pick(title, test, counts) {
      const picked = find("#picked");
      const [every, toggle] = findAll("button", picked);
      const list = (onlyTimes) => {
        isPicked = (hand) => test(hand) && (!onlyTimes || counts(hand));
        find("b", picked).textContent = counts ? `${title}: ${onlyTimes ? "where you did so" : "every chance"}` : title;
        Object.assign(toggle, { hidden: !counts, textContent: onlyTimes ? "Show every chance" : "Show only those that count", onclick: () => list(!onlyTimes) });
        search();
      };
      [picked.hidden, input.value] = [!title, ""];
      every.onclick = () => pick("", () => true, null);
      list(Boolean(counts));
      section.scrollIntoView();
    }

    input.oninput = search;
    return /** @type {const} */ ([search, pick]);
  }

  function listSkipped(section, skipped) {
    const columns = [
      { title: "File", style: "text", key: (one) => one.file, cell: (one) => isolated(one.file) },
      { title: "Hand", style: "text", key: (one) => idKey(one.id), cell: (one) => one.id ?? NONE },
      { title: "Reason", style: "text", key: (one) => one.reason, cell: (one) => one.reason },
    ];
    pagedTable(section, columns, {})(skipped);
  }

  function fail(error) {
    const text = `The report is damaged, or this browser is too old for it (${error.message}).`;
    Object.assign(find("#failure"), { hidden: false, textContent: text });
    throw error;
  }

  async function start() {
    const [hands, plays, mistakes] = await Promise.all(["hands", "plays", "mistakes"].map(load));
    for (const hand of hands) hand.plays = [];
    for (const play of plays) {
      play.hand = hands[play.number];
      play.place = play.hand.plays.push(play) - 1;
    }

    async function open(hand) {
      const number = hands.indexOf(hand);
      const details = await inflate(blocks("details")[Math.floor(number / settings.blockSize)]).catch(fail);
      showHand(hand, details[number % settings.blockSize]);
    }

    const [showHands, pick] = listHands(find("#hands"), hands, open);
    /** @type {((kept: Json[]) => unknown)[]} */
    const views = [showHands];
    if (find("#winnings")) {
      views.push(listPlays(find("#plays"), plays, open), showResults(find("#totals"), find("#winnings"), open));
      views.push(showStats(find("#statistics"), hands, pick));
    }
    if (find("#leaks")) {
      const blamed = mistakes.map(({ number, place, leak }) => ({ ...hands[number].plays[place], leak }));
      const [showMistakes, pickLeak] = listMistakes(find("#mistakes"), blamed, open);
      views.push(showMistakes);
      listLeaks(find("#leaks"), find("#lead"), pickLeak);
    }
    if (find("#seats")) showSeats(find("#seats"));
    await startFilters(find("#filters"), hands, (kept) => Promise.all(views.map((show) => show(kept))));
    if (find("#tournaments")) listTournaments(find("#tournaments"), await load("tournaments"));
    if (find("#skipped")) listSkipped(find("#skipped"), await load("skipped"));
    if (location.hash === "#hand" && hands.length === 1) await open(hands[0]);
    find("main").ariaBusy = "false";
  }

  start().catch(fail);
})();
