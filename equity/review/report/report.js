"use strict";

(() => {
  const { NONE, money, blinds, signed, name } = Format;
  const byId = (id) => document.getElementById(id);
  const blocks = (kind) => [...document.querySelectorAll(`[data-block="${kind}"]`)];

  /** The rows of one block. */
  async function inflate(block) {
    const text = atob(block.textContent);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
    const columns = await new Response(stream).json();
    const fields = Object.keys(columns);
    const rows = (columns[fields[0]] ?? []).map(() => ({ ...columns })); // one shape keeps them small
    for (const field of fields) columns[field].forEach((value, at) => (rows[at][field] = value));
    return rows;
  }

  const load = async (kind) => (await Promise.all(blocks(kind).map(inflate))).flat();

  /** Returns a function that follows the filters. */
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
    const input = section.querySelector("input");
    input.oninput = () => show(all.filter((hand) => hand.kept).filter(searchFor(input.value)));
    return input.oninput;
  }

  function listSkipped(section, skipped) {
    const columns = [
      { title: "File", style: "text", key: (one) => one.file, cell: (one) => name(one.file) },
      { title: "Hand", style: "text", key: (one) => idKey(one.id), cell: (one) => one.id ?? NONE },
      { title: "Reason", style: "text", key: (one) => one.reason, cell: (one) => one.reason },
    ];
    pagedTable(section, columns, {})(skipped);
  }

  function fail(error) {
    const text = `The report is damaged, or this browser is too old for it (${error.message}).`;
    Object.assign(byId("failure"), { hidden: false, textContent: text });
    throw error;
  }

  async function start() {
    const [hands, decisions, shoves] = await Promise.all(["hands", "decisions", "shoves"].map(load));

    async function open(hand) {
      const number = hands.indexOf(hand);
      const details = await inflate(blocks("details")[Math.floor(number / settings.blockSize)]).catch(fail);
      const own = (plays) => plays.filter((play) => play.number === number);
      showHand(hand, details[number % settings.blockSize], own(decisions), own(shoves));
    }

    const views = [listHands(byId("hands"), hands, open)];
    if (byId("winnings")) {
      views.push(listPlays(decisions, shoves, hands, open), showResults(byId("totals"), byId("winnings"), open));
    }
    await startFilters(byId("filters"), hands, (kept) => Promise.all(views.map((show) => show(kept))));
    if (byId("tournaments")) listTournaments(byId("tournaments"), await load("tournaments"));
    if (byId("skipped")) listSkipped(byId("skipped"), await load("skipped"));
    document.querySelector("main").ariaBusy = "false";
  }

  start().catch(fail);
})();
