// Small parts that every view uses.

export const { find, findAll, element, span, block, cards } = Theme;
export const targetOf = (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target);
export const remark = (...children) => element("p", { className: "small muted" }, ...children);

/** Give the focus to something that is no control, so that Tab goes on from there. @param {HTMLElement} node */
export const rest = (node) => Object.assign(node, { tabIndex: -1 }).focus({ preventScroll: true });

/** Any focus in `node` passes to the like control among its new children. @param {HTMLElement} node */
export function fill(node, ...children) {
  const focused = /** @type {HTMLButtonElement} */ (document.activeElement);
  const likes = () => findAll("button", node).filter((button) => button.value === focused.value);
  const place = node.contains(focused) ? likes().indexOf(focused) : null;
  node.replaceChildren(...children.flat().filter(Boolean));
  if (place === null) return;
  if (likes()[place]) likes()[place].focus({ preventScroll: true });
  else rest(node);
}

/** Hide or show a part that may hold the focus. */
export function conceal(node, hidden) {
  const hadFocus = node.contains(document.activeElement);
  node.hidden = hidden;
  if (hidden && hadFocus) rest([...node.parentNode.children].find((part) => !part.hidden) ?? node.parentNode);
}

/** Leaves equal text alone, so that a live region does not repeat itself. @param {Node} node */
export function say(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Grey out figures that answer an older question, or stop doing so. In a `long` wait they are blurred too. */
export function markStale(/** @type {HTMLElement[]} */ nodes, stale, long = false) {
  for (const node of nodes) {
    node.ariaBusy = String(stale);
    if (long || !stale) node.classList.toggle("outdated", long);
  }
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
