"use strict";

(() => {
  const { NONE, span, money, blinds, percent, signed, tag, name, calculatorLink } = Format;
  const STREETS = ["preflop", "flop", "turn", "river"];
  const byId = (id) => document.getElementById(id);
  const blocks = (kind) => [...document.querySelectorAll(`[data-block="${kind}"]`)];
  const inBlinds = (amount, hand) => (amount == null ? null : amount / hand.bigBlind);
  const idKey = (id) => id?.padStart(24); // so that 9 sorts before 10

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

  /** The row takes the click; the button gives the keyboard a way to it. */
  const handColumn = (handOf) => ({
    title: "Hand",
    style: "id",
    key: (row) => idKey(handOf(row).id),
    cell: (row) => element("button", { type: "button", title: handOf(row).id }, name(handOf(row).id || NONE)),
  });

  function listDecisions(section, decisions, hands, open) {
    const handOf = (decision) => hands[decision.number];
    const amount = (title, field, style, format) => ({
      title,
      style,
      key: (one) => inBlinds(one[field], handOf(one)),
      cell: (one) => format(one[field]),
    });
    const cost = (one) => inBlinds(one.cost, handOf(one));
    const columns = [
      handColumn(handOf),
      { title: "Cards", key: (one) => handOf(one).cards || null, cell: (one) => cards(handOf(one).cards) },
      {
        title: "Street",
        style: "wide",
        key: (one) => STREETS.indexOf(one.street),
        cell: (one) => (one.board ? cards(one.board) : span("muted", one.street)),
      },
      { title: "You", key: (one) => one.action, cell: (one) => one.action },
      amount("Pot", "pot", "number wide", money),
      amount("To call", "call", "number wide", money),
      { title: "Needed", style: "number wide", key: (one) => one.needed, cell: (one) => percent(one.needed) },
      {
        title: "Had",
        style: "number had",
        key: (one) => one.equity,
        cell: (one) => [one.source && tag(one.source), span("share", percent(one.equity))],
      },
      amount("Call's EV", "ev", "number wide", signed),
      {
        title: "Cost",
        style: "number",
        key: cost,
        cell: (one) => span(one.cost > 0 ? "cost" : "muted", blinds(cost(one))),
      },
    ];
    if (byId("winnings").querySelector("select").length > 1) {
      columns.splice(4, 0, unitColumn(handOf));
    }
    if (settings.calculator !== null) {
      columns.push({ title: "Try it", style: "wide", cell: (one) => calculatorLink(one, handOf(one)) });
    }
    const filter = pagedTable(section, decisions, columns, {
      sortBy: "Cost",
      open: (one) => open(handOf(one)),
      empty: "You faced no bets.",
    });
    section.onchange = () => {
      const chosen = [...section.querySelectorAll("select")].filter((select) => select.value);
      const wanted = chosen.map((select) => [select.name, select.value]);
      filter((one) => wanted.every(([field, value]) => one[field] === value));
    };
    section.onchange(); // a filter may have been chosen while the decisions were loading
  }

  const unitColumn = (handOf) => ({
    title: "Unit",
    style: "wide muted",
    key: (row) => handOf(row).unit,
    cell: (row) => handOf(row).unit.replace("tournament ", ""),
  });

  function listHands(section, hands, open) {
    const net = (hand) => inBlinds(hand.net, hand);
    const allInEv = (hand) => (hand.allIn ? hand.adjusted : null);
    const columns = [
      handColumn((hand) => hand),
      { title: "Time", style: "wide muted", key: (hand) => hand.time, cell: (hand) => hand.time?.slice(0, 16) ?? NONE },
      { title: "Game", style: "wide muted", key: (hand) => hand.game, cell: (hand) => hand.game },
      {
        title: "Big blind",
        style: "wide muted",
        key: (hand) => hand.unit + Number(hand.bigBlind).toFixed(8).padStart(30),
        cell: (hand) => `${money(hand.bigBlind)} ${hand.unit.replace("tournament ", "")}`,
      },
      { title: "Cards", key: (hand) => hand.cards || null, cell: (hand) => cards(hand.cards) },
      { title: "Board", style: "wide", cell: (hand) => cards(hand.board) },
      {
        title: "All-in EV",
        style: "number wide",
        key: (hand) => inBlinds(allInEv(hand), hand),
        cell: (hand) => signed(allInEv(hand)),
      },
      { title: "Net", style: "number", key: net, cell: (hand) => signed(hand.net) },
      { title: "In blinds", style: "number", key: net, cell: (hand) => signed(net(hand), blinds) },
    ];
    const filter = pagedTable(section, hands, columns, { sortBy: "Time", open, empty: "No hands were read." });
    const searchable = (hand) => (hand.text ??= [
      `#${hand.id}`, hand.players, hand.cards, hand.cards.match(/../g)?.reverse().join(""), hand.board,
      hand.site, hand.game, hand.unit, hand.time, hand.file, hand.allIn ? "all-in" : "",
    ].join("\n").toLowerCase());
    section.querySelector("input").oninput = ({ target }) => {
      const words = target.value.toLowerCase().split(/\s+/).filter(Boolean);
      filter((hand) => words.every((word) => searchable(hand).includes(word)));
    };
  }

  function listSkipped(section, skipped) {
    const columns = [
      { title: "File", style: "text", key: (one) => one.file, cell: (one) => name(one.file) },
      { title: "Hand", style: "text", key: (one) => idKey(one.id), cell: (one) => one.id ?? NONE },
      { title: "Reason", style: "text", key: (one) => one.reason, cell: (one) => one.reason },
    ];
    pagedTable(section, skipped, columns, {});
  }

  function fail(error) {
    const text = `The report is damaged, or this browser is too old for it (${error.message}).`;
    Object.assign(byId("failure"), { hidden: false, textContent: text });
    throw error;
  }

  async function start() {
    const hands = await load("hands");
    const decisions = load("decisions"); // the graph need not wait for them

    async function open(hand) {
      const number = hands.indexOf(hand);
      const details = await inflate(blocks("details")[Math.floor(number / settings.blockSize)]).catch(fail);
      const faced = (await decisions).filter((one) => one.number === number);
      showHand(hand, details[number % settings.blockSize], faced);
    }

    if (byId("winnings")) await drawWinnings(byId("winnings"), hands, open);
    if (byId("decisions")) listDecisions(byId("decisions"), await decisions, hands, open);
    listHands(byId("hands"), hands, open);
    if (byId("skipped")) listSkipped(byId("skipped"), await load("skipped"));
    document.querySelector("main").ariaBusy = "false";
  }

  start().catch(fail);
})();
