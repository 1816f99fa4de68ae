// biome-ignore lint/suspicious/noRedundantUseStrict: this is no module
"use strict";

/**
 * Draws statistics, in the shape of `Stats.to_dict()`, for the report and the page alike.
 * `legend` is the library's. A click on a figure calls `pick({ figure, row, title, pool })`.
 * `titleOf(game)` and `siteOf(site)` are what players call a game and a site.
 * @param {Json} legend @param {{ pick: Function, visit?: Function, titleOf: Function, siteOf?: Function }} actions
 */
function statsView(legend, { pick, visit, titleOf, siteOf = String }) {
  const { element, span, block } = Theme;
  const CHIPS = "tournament chips"; // which do not add up
  const MONEY = [
    ["Net", "net", "bb_per_100", "interval"],
    ["All-in adjusted", "adjusted_net", "adjusted_bb_per_100", "adjusted_interval"],
    ["At showdown", "showdown_net", "showdown_bb_per_100"],
    ["Without showdown", "non_showdown_net", "non_showdown_bb_per_100"],
    ["Rake paid", "rake", "rake_bb_per_100"],
  ];
  const byName = new Map(legend.statistics.map((one) => [one.name, one]));
  const [root, chosen] = [block("stats"), { row: -1, cells: "" }];

  /** @param {"auto" | "exceptZero"} signDisplay */
  const number = (value, places = 0, signDisplay = "auto") =>
    Number(value).toLocaleString("en", { minimumFractionDigits: places, maximumFractionDigits: places, signDisplay }).replace("-", "−");
  const signed = (value, places) => span(value > 0 ? "gain" : value < 0 ? "loss" : "muted", number(value, places, "exceptZero"));
  const amount = (figure, value, places) => (figure === "rake" ? number(value, places) : signed(value, places));
  const small = (...children) => span("chances", ...children);
  const remark = (text) => element("p", { className: "small muted" }, text);
  const part = (title, ...children) => block("part", element("h3", {}, title), ...children);
  const figureButton = (wanted, ...children) =>
    element("button", { type: "button", className: "pick", title: "List these hands", onclick: () => pick(wanted) }, ...children);

  function table(titles, rows) {
    const line = ([title, ...cells]) => element("tr", {}, element("th", { scope: "row" }, title), cells.map((cell) => element("td", {}, cell)));
    return block("sheet", element("table", {},
      element("thead", {}, element("tr", {}, titles.map((title) => element("th", { scope: "col" }, title)))),
      element("tbody", {}, rows.map(line))));
  }

  /** A small sample is a faint count, not a percentage. */
  function rate({ times, chances }) {
    if (chances < legend.smallSample) return [span("few", chances ? `${times}/${chances}` : "–")];
    return [`${number((100 * times) / chances, 1)}%`, small(number(chances))];
  }

  function rateButton(counts, name, row, title, pool = false) {
    const wanted = { figure: name, row, pool, title: [byName.get(name).title, title].filter(Boolean).join(", ") };
    return counts.stats[name].chances ? figureButton(wanted, rate(counts.stats[name])) : rate(counts.stats[name]);
  }

  const keyOf = (row, by) => ({ unit: row.unit, ...(by && { [by]: row[by] }), ...(by === "player" && { site: row.site }) });

  function label(row, by) {
    if (by === "stakes") return row.stakes ? `${row.stakes} ${row.unit}` : "Tournaments";
    if (by === "game") return titleOf(row.game);
    if (by === "player") return `${row.player ?? "The pool"} (${siteOf(row.site)})`;
    return row[by]?.slice(0, 16) ?? (by === "position" ? "Stud" : "Undated");
  }

  function moneyTiles(total) {
    const tiles = MONEY.map(([title, figure, per100, interval]) => block("tile",
      span("small muted", title),
      figureButton({ figure, row: { unit: total.unit }, title }, amount(figure, total[per100], 1), small("bb/100")),
      total.unit !== CHIPS && span("small", amount(figure, total[figure], 2), ` ${total.unit}`),
      interval && span("small muted", total[interval] ? `95%: ${total[interval].map((end) => number(end, 1, "exceptZero")).join(" to ")}` : "Too few hands to tell")));
    return part(`${number(total.hands)} hand${total.hands === 1 ? "" : "s"} for ${total.unit}`, block("tiles", tiles));
  }

  function differences({ differences: found }) {
    const item = ({ statistic, position, sentence }) => {
      const row = { ...(position && { position }), compared: true };
      return element("li", {}, figureButton({ figure: statistic, row, title: [byName.get(statistic).title, position].filter(Boolean).join(", ") }, sentence));
    };
    return found.length > 0 && part("The clearest differences", element("ul", {}, found.map(item)));
  }

  /** The experts and the opponents of one position, or of all, each as a title and a maker of cells. */
  function others({ baselines }, position, hasSixHanded) {
    const baseline = baselines.find((one) => one.position === position);
    if (!baseline || (baseline.experts && !hasSixHanded)) return [];
    const { experts, opponents } = baseline;
    const row = { ...(position && { position }), six_handed: Boolean(experts) };
    return /** @type {[string, Function][]} */ ([
      experts && ["Experts", (stat) => rate(experts.stats[stat])],
      opponents.hands && ["Opponents", (stat) => (visit ? rateButton(opponents, stat, row, "opponents", true) : rate(opponents.stats[stat]))],
    ].filter(Boolean));
  }

  function groups(stats) {
    const beside = (columns) => columns.map(([title, cell]) =>
      [span("beside", title), ...Array(2 + MONEY.length).fill(""), ...legend.headline.map((stat) => cell(stat))]);
    const { by, rows, more_rows } = stats;
    const manyUnits = new Set(rows.map((row) => row.unit)).size > 1 && by !== "stakes";
    const lines = rows.flatMap((row, at) => {
      const [key, name] = [keyOf(row, by), label(row, by) + (manyUnits ? `, ${row.unit}` : "")];
      const choose = () => (by === "player" && visit ? visit(row) : draw(stats, { row: at === chosen.row ? -1 : at }));
      const money = (/** @type {string[]} */ [title, figure, per100]) => figureButton({ figure, row: key, title: `${title}, ${name}` },
        amount(figure, row[per100], 1), figure === "net" && small(row.interval ? `±${number(row.interval[1] - row[per100])}` : "±?"));
      const six = row.six_handed?.hands < row.hands && ["Six-handed", (stat) => rateButton(row.six_handed, stat, { ...key, six_handed: true }, name)];
      const line = [
        element("button", { type: "button", className: "pick name", value: `row ${at}`, ariaPressed: at === chosen.row, onclick: choose }, element("bdi", {}, name)),
        figureButton({ figure: null, row: key, title: name }, number(row.hands)),
        row.unit === CHIPS ? "–" : figureButton({ figure: "net", row: key, title: `Net, ${name}` }, signed(row.net, 2)),
        ...MONEY.map(money),
        ...legend.headline.map((stat) => rateButton(row, stat, key, name)),
      ];
      return [line, ...beside([six, ...(row.position ? others(stats, row.position, row.six_handed) : [])].filter(Boolean))];
    });
    if (by !== "position") lines.push(...beside(others(stats, null, true)));
    const titles = ["", "Hands", "Net", "bb/100", "Adjusted", "Showdown", "Without", "Rake", ...legend.headline.map((name) => byName.get(name).short)];
    return part(`By ${by}`, table(titles, lines), remark(
      `From bb/100 to Rake, figures are big blinds per 100 hands. Click a row's name for all its statistics.${more_rows ? ` There are ${number(more_rows)} more rows: narrow the filters.` : ""}`));
  }

  /** The 169 starting hands, for the unit that has the most. */
  function grid(stats) {
    const rows = new Map(stats.rows.filter((row) => row.unit === stats.totals[0].unit).map((row) => [row.hand, row]));
    const stat = chosen.cells;
    const cell = (name) => {
      const row = rows.get(name);
      const chances = stat ? row?.stats[stat].chances : row?.hands;
      if (!chances) return span("cell muted", name);
      const value = stat ? (100 * row.stats[stat].times) / chances : (row.bb_per_100 * row.hands) / 100;
      const depth = stat ? value / 100 : Math.abs(value) / (Math.abs(value) + 50);
      return Object.assign(figureButton({ figure: stat || "net", row: keyOf(row, "hand"), title: name },
        element("b", {}, name), span("", stat ? `${number(value)}%` : number(value, 0, "exceptZero")), small(number(chances))),
      { className: "cell", style: `--tint: var(--${value < 0 ? "loss" : "gain"}); --depth: ${Math.round(45 * depth)}%` });
    };
    const options = [["", "Big blinds won"], ...legend.statistics.map((one) => [one.name, one.title])];
    const menu = element("select", { ariaLabel: "The grid's figure", name: "cells", onchange: () => draw(stats, { cells: menu.value }) },
      options.map(([value, title]) => new Option(title, value, false, value === stat)));
    return part(`By starting hand, in ${stats.totals[0].unit}`, menu, block("starting-hands", legend.grid.flat().map(cell)),
      remark("Below each figure is how many hands or chances it rests on. It takes many to judge one cell."));
  }

  const sum = (rows) => ({
    hands: rows.reduce((all, row) => all + row.hands, 0),
    stats: Object.fromEntries(legend.statistics.map(({ name }) => [name, Object.fromEntries(
      ["times", "chances"].map((side) => [side, rows.reduce((all, row) => all + row.stats[name][side], 0)]))])),
  });

  /** Those of the chosen row, or of all the hands. */
  function everyStatistic(stats) {
    const row = stats.by === "hand" ? null : stats.rows[chosen.row];
    const [rows, key, name] = row ? [[row], keyOf(row, stats.by), label(row, stats.by)] : [stats.totals, {}, ""];
    const [own, six] = [sum(rows), sum(rows.map((one) => one.six_handed).filter(Boolean))];
    const baselines = others(stats, row?.position ?? null, six.hands);
    const experts = baselines[0]?.[0] === "Experts";
    const columns = /** @type {[string, Function][]} */ ([
      ["Rate", (stat) => rateButton(own, stat, key, name)],
      experts && six.hands < own.hands && ["Six-handed", (stat) => rateButton(six, stat, { ...key, six_handed: true }, name)],
      ...baselines,
    ].filter(Boolean));
    const half = (title, some) => table([title, ...columns.map(([heading]) => heading)], some.filter((one) => own.stats[one.name].chances)
      .map((one) => [element("span", { title: `A chance is ${one.chance}.` }, one.title), ...columns.map(([, cell]) => cell(one.name))]));
    return own.hands > 0 && part(element("bdi", {}, name ? `Statistics: ${name}` : "Statistics"),
      block("halves", half("Before the flop", legend.statistics.slice(0, legend.afterFlop)), half("After it", legend.statistics.slice(legend.afterFlop))),
      remark(`Each rate has its chances beside it. With fewer than ${legend.smallSample} it is only a count.${
        experts ? " The experts' and the opponents' figures are of six-handed no-limit Hold'em for cash." : ""}`));
  }

  function shown({ profile }) {
    const held = (figure, [cards, count]) =>
      figureButton({ figure, row: { held: cards }, title: `${byName.get(figure).title}, ${cards}` }, cards, count > 1 && small(number(count)));
    const lines = Object.entries(profile?.shown ?? {}).map(([figure, hands]) =>
      block("line", element("b", {}, byName.get(figure).title), block("held", Object.entries(hands).sort(([, a], [, b]) => b - a).map((one) => held(figure, one)))));
    return profile && part("Hands shown, in each line", lines.length ? lines : remark("None were shown."));
  }

  function buyIns({ tournaments, unpriced_tournaments: unpriced }) {
    const line = (one) => [
      `${number(one.buy_in, 2)} ${one.unit}`, number(one.tournaments), number(one.cashes), number(one.cost, 2), number(one.won, 2),
      signed(one.profit, 2), one.roi === null ? "–" : [signed(100 * one.roi, 1), "%"],
    ];
    return tournaments.length > 0 && part("Tournaments by buy-in",
      table(["Buy-in", "Played", "Cashes", "Cost", "Won", "Profit", "Return"], tournaments.map(line)),
      unpriced > 0 && remark(`This leaves out ${number(unpriced)} whose profit is not known.`));
  }

  /** With a `change`, the same statistics are drawn again, and the control in use keeps the focus. */
  function draw(stats, /** @type {?Json} */ change = null) {
    const focused = change && ("row" in change ? `[value="row ${change.row < 0 ? chosen.row : change.row}"]` : "[name=cells]");
    Object.assign(chosen, change ?? { row: -1 });
    const grouped = stats.by && stats.rows.length > 0 && (stats.by === "hand" ? grid : groups)(stats);
    const parts = [stats.totals.map(moneyTiles), differences(stats), grouped, everyStatistic(stats), shown(stats), buyIns(stats)];
    root.replaceChildren(...parts.flat().filter(Boolean));
    if (focused) Theme.find(focused, root).focus({ preventScroll: true });
    return root;
  }

  return draw;
}
