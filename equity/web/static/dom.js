// Small parts that every view uses.

export const { element, cards } = Theme;
export const find = (selector, within = document) => within.querySelector(selector);
export const span = (className, ...children) => element("span", { className }, ...children);
export const block = (className, ...children) => element("div", { className }, ...children);
export const remark = (...children) => element("p", { className: "small muted" }, ...children);

export function fill(node, ...children) {
  node.replaceChildren(...children.flat().filter(Boolean));
}

/** Leaves equal text alone, so that a live region does not repeat itself. */
export function say(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Grey out figures that answer an older question, or stop doing so. */
export function markStale(nodes, stale) {
  for (const node of nodes) node.ariaBusy = stale;
}

/** One bar of several lengths, each a fraction of its width. */
export const bar = (...shares) => span("bar", shares.map((share) => element("i", { style: `width: ${100 * share}%` })));

/** Each row's first cell is its title. */
export function table(titles, rows) {
  const line = ([title, ...cells]) =>
    element("tr", {}, element("th", { scope: "row" }, title), cells.map((cell) => element("td", {}, cell)));
  return element("table", {},
    element("thead", {}, element("tr", {}, titles.map((title) => element("th", { scope: "col" }, title)))),
    element("tbody", {}, rows.map(line)));
}

/** The labels of a switch, from `[value, title]` pairs. The first is chosen. */
export const choices = (name, pairs) => pairs.map(([value, title], at) =>
  element("label", {}, element("input", { type: "radio", name, value, checked: at === 0 }), title));

/** Range text, whose lines break between items. */
export const rangeText = (text) => text.split(/(?<=,)/).flatMap((item) => [element("span", {}, item), element("wbr")]);

export const seatColour = (seat) => `--seat: var(--series-${seat + 1})`;
