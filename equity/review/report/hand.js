"use strict";

/** Show one hand, street by street, in the dialog. */
const showHand = (() => {
  const { span, money, blinds, percent, signed, tag, name, calculatorLink } = Format;
  const dialog = document.querySelector("dialog");
  const block = (className, ...children) => element("div", { className }, ...children);

  dialog.querySelector("button").onclick = () => dialog.close();
  dialog.onmousedown = ({ clientX: x, clientY: y, target }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  };

  function seatsTable({ seats, hero, allInStreet }) {
    const row = (cell, className, values) =>
      element("tr", { className }, values.slice(0, allInStreet ? 4 : 3).map((value, column) =>
        element(cell, { className: ["text", "", "number", "number"][column] }, value)));
    return element("table", { className: "seats" },
      element("thead", {}, row("th", "", ["Player", "Cards", "Net", "All-in EV"])),
      element("tbody", {}, seats.map(([player, held, net, expected]) =>
        row("td", player === hero ? "hero" : "", [name(player), cards(held), signed(net), signed(expected)]))));
  }

  function actionList(actions, { seats, hero }) {
    const longestFirst = seats.map(([player]) => player).sort((a, b) => b.length - a.length);
    return element("ol", { className: "actions" }, actions.split("\n").filter(Boolean).map((line) => {
      const actor = longestFirst.find((player) => line.startsWith(`${player} `)) ?? "";
      const className = actor === hero ? "hero" : line.endsWith(" folds") ? "muted" : "";
      return element("li", { className }, name(actor), line.slice(actor.length));
    }));
  }

  function equityBars(shares, hero) {
    return block("equities", span("small muted", "Equity, with the cards shown"),
      shares.map(([player, share]) => {
        const bar = block("bar", element("i", { style: `width: ${100 * share}%` }));
        return block(player === hero ? "equity hero" : "equity", name(player), bar, span("", percent(share)));
      }));
  }

  function verdict(decision, hand) {
    const { action, call, pot, needed, faced, source, equity, range, rangeError, ev, cost } = decision;
    const error = rangeError ? ` (standard error ${(100 * rangeError).toFixed(2)}%)` : "";
    const [potThen, neededThen] = faced ?? [pot, needed];
    const parts = [
      [element("b", {}, `You ${action}`), `, with ${money(call)} to call into ${money(potThen)}`],
      [`Needed ${percent(neededThen)}`],
      range != null && [`Had ${percent(range)}${error} `, tag("range")],
      faced && [`Calls behind make the pot ${money(pot)}, which needs ${percent(needed)}`],
      source === "hindsight" && [`Had ${percent(equity)} `, tag(source)],
      ev != null && [source === "hindsight" ? "Call's EV in hindsight " : "Call's EV ", signed(ev)],
      cost > 0 && [span("loss", `Cost ${blinds(cost / hand.bigBlind)}`)],
      settings.calculator !== null && [calculatorLink(decision, hand)],
    ];
    return element("p", { className: "verdict" }, parts.filter(Boolean).map((part) => span("", part)));
  }

  return (hand, details, decisions) => {
    const facts = [
      hand.site,
      hand.game,
      `big blind ${money(hand.bigBlind)} ${hand.unit}`,
      hand.time,
      details.rake > 0 && `rake ${money(details.rake)}`,
    ];
    const streets = details.streets.map(([street, board, pot, actions, shares]) =>
      element("section", { className: "street" },
        block("heading",
          element("h3", {}, street), cards(board), street === details.allInStreet && tag("all-in"),
          span("pot muted", `Pot ${money(pot)}`)),
        block("columns", actionList(actions, details), shares.length > 0 && equityBars(shares, details.hero)),
        decisions.filter((one) => one.street === street).map((one) => verdict(one, hand))));
    document.getElementById("hand-title").textContent = `Hand ${hand.id}`;
    document.getElementById("hand-caveat").hidden = !decisions.some((one) => one.ev != null);
    document.getElementById("hand").replaceChildren(block("stack",
      element("p", { className: "facts muted" }, facts.filter(Boolean).map((fact) => span("", fact))),
      details.note && element("p", { className: "notice" }, details.note),
      seatsTable(details),
      streets,
      element("p", { className: "small muted file" }, name(hand.file))));
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
  };
})();
