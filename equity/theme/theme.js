// biome-ignore lint/suspicious/noRedundantUseStrict: this is no module
"use strict";

const Theme = (() => {
  const SUITS = { s: ["♠", "spades"], h: ["♥", "hearts"], d: ["♦", "diamonds"], c: ["♣", "clubs"] };
  const AS_TEXT = "\ufe0e"; // or phones draw a suit as an emoji
  const charts = new Map();

  /** @type {<S extends string>(selector: S, within?: ParentNode) => Found<S>[]} */
  const findAll = (selector, within = document) => /** @type {any[]} */ ([...within.querySelectorAll(selector)]);

  // Its type leaves out null, since a page mostly looks for its own fixed parts.
  /** @type {<S extends string>(selector: S, within?: ParentNode) => Found<S>} */
  const find = (selector, within = document) => /** @type {any} */ (within.querySelector(selector));

  /**
   * An element. Strings among its children stay text; null and false are left out.
   * @template {keyof Tags} T @param {T} tag @param {Properties<Tags[T]>} properties @returns {Tags[T]}
   */
  function element(tag, properties = {}, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children.flat().filter((child) => child != null && child !== false));
    return node;
  }

  const span = (className, ...children) => element("span", { className }, ...children);
  const block = (className, ...children) => element("div", { className }, ...children);

  /** In stud and draw, a `*` is a card that was never seen. */
  const cardsIn = (text) => text.match(/\*|../g) ?? [];

  /** Cards such as "AhKd", in four colours. A `*` lies face down. */
  function cards(text) {
    const names = cardsIn(text);
    const faces = names.map(([rank, suit]) => (suit
      ? span(`card ${suit}`, rank + SUITS[suit][0] + AS_TEXT)
      : element("span", { className: "card down", title: "Not seen" }, "?")));
    const ariaLabel = names.map(([rank, suit]) => (suit ? `${rank} of ${SUITS[suit][1]}` : "unseen card")).join(", ");
    return element("span", { className: "cards", ...(text && { role: "img", ariaLabel }) }, faces);
  }

  /** A token of the stylesheet, such as "series-1", as it is now. */
  const colour = (token) => getComputedStyle(document.body).getPropertyValue(`--${token}`).trim();

  /**
   * Draw the `{data, layout}` that `figure()` returns, and again when light turns to dark.
   * Plotly reads its labels as markup, so keep users' text out of them.
   */
  function chart(node, figure) {
    charts.set(node, figure);
    const { data, layout } = figure();
    const axis = {
      gridcolor: colour("line"),
      zerolinecolor: colour("muted"),
      spikecolor: colour("muted"),
      spikethickness: 1,
      automargin: true,
      title: { font: { size: 13 }, standoff: 8 },
    };
    const defaults = {
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      font: { family: getComputedStyle(node).fontFamily, size: 13, color: colour("muted") },
      colorway: [colour("series-1"), colour("series-2")],
      hoverlabel: { bgcolor: colour("panel"), bordercolor: colour("line"), font: { color: colour("text") } },
      legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", font: { color: colour("text") } },
      margin: { l: 8, r: 8, t: 8, b: 8 },
      dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom", // a finger must scroll
      xaxis: axis,
      yaxis: axis,
    };
    const config = { responsive: true, displayModeBar: false, showTips: false };
    return Plotly.react(node, data, { template: { layout: defaults }, ...layout }, config);
  }

  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    for (const [node, figure] of charts) chart(node, figure);
  });

  return { SUITS, find, findAll, element, span, block, cardsIn, cards, colour, chart };
})();
