"use strict";

/**
 * A sortable table, a page at a time, added to `section`. Returns a function that filters it.
 * A column has a `title`, a `cell(row)`, and may have a `key(row)` to sort by and a class `style`.
 * Numbers sort largest first, and rows with no key come last either way.
 */
function pagedTable(section, rows, columns, { sortBy, open, empty }) {
  const PAGE = 12;
  const label = section.querySelector("h2").textContent;
  let [sorted, shown, keep, page] = [rows, rows, () => true, 0];

  const button = (text, onclick) => element("button", { type: "button", onclick }, text);
  const headers = columns.map((column) =>
    element("th", { scope: "col", className: column.style ?? "" },
      column.key ? button(column.title, () => sort(column)) : column.title));
  const body = element("tbody");
  const status = element("span", { role: "status", className: "muted" });
  const previous = button("Previous", () => turn(page - 1));
  const next = button("Next", () => turn(page + 1));
  const table = element("table", { ariaLabel: label },
    element("thead", {}, element("tr", {}, headers)), body);
  section.append(
    element("div", { className: "scroll" }, table),
    element("div", { className: "pager" }, status, previous, next));

  function sort(column) {
    const header = headers[columns.indexOf(column)];
    const descending = header.ariaSort ? header.ariaSort === "ascending" : /number/.test(column.style);
    for (const other of headers) other.ariaSort = null;
    header.ariaSort = descending ? "descending" : "ascending";
    const keyed = rows.map((row) => [column.key(row), row]);
    const order = ([a], [b]) =>
      (a == null) - (b == null) || (descending ? -1 : 1) * ((a > b) - (a < b));
    sorted = keyed.sort(order).map(([, row]) => row);
    filter(keep);
  }

  function filter(test) {
    keep = test;
    shown = sorted.filter(keep);
    turn(0);
  }

  function turn(to) {
    page = to;
    const [start, end] = [page * PAGE, Math.min((page + 1) * PAGE, shown.length)];
    const focused = document.activeElement;
    body.replaceChildren(...shown.slice(start, end).map(line));
    status.textContent = shown.length
      ? `${Format.whole(start + 1)}–${Format.whole(end)} of ${Format.whole(shown.length)}`
      : rows.length ? "Nothing matches." : empty;
    table.hidden = !rows.length;
    previous.disabled = !page;
    next.disabled = end === shown.length;
    previous.hidden = next.hidden = shown.length <= PAGE;
    if (focused.disabled) (focused === next ? previous : next).focus();
  }

  function line(row) {
    const cells = columns.map((column) =>
      element("td", { className: column.style ?? "" }, column.cell(row)));
    const onclick = (event) => event.target.closest("a") || open(row);
    return element("tr", open ? { className: "opens", onclick } : {}, cells);
  }

  if (sortBy) sort(columns.find((column) => column.title === sortBy));
  else turn(0);
  return filter;
}
