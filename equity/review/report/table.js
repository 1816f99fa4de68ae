const SIZES = [10, 25, 100]; // rows to a page

/**
 * A sortable table, a page at a time, added to `section`. Returns a function that shows some rows.
 * A column has a `title`, a `cell(row)`, and may have a `key(row)` to sort by and a class `style`.
 * It may also have a `fits(rows)`, and is left out if that fails.
 * Numbers sort largest first, and rows with no key come last either way.
 * A click on a row calls `pick(row)`, or with `opensHands` opens its hand.
 * A `remark(row)` goes under its row, and `empty()` stands for no rows.
 * @param {HTMLElement} section @param {Json[]} columns
 * @param {{ sortBy?: string, pick?: Function, opensHands?: boolean, remark?: Function, empty?: () => string, size?: number }} options
 */
function pagedTable(section, columns, { sortBy, pick, opensHands, remark, empty, size = SIZES[0] }) {
  const LAYOUTS = ["", "tight", "stacked"]; // the first that fits is used
  const label = find("h2", section).textContent;
  let [given, sorted, shown] = /** @type {Json[][]} */ ([[], [], columns]);
  let [page, sorter, descending] = [0, /** @type {?Json} */ (null), false];

  const open = opensHands ? openerOf(section.id, () => sorted) : pick && ((at) => pick(sorted[at]));
  const button = (text, onclick) => element("button", { type: "button", onclick }, text);
  const headers = columns.map((column) =>
    element("th", { scope: "col", className: column.style ?? "" },
      column.key ? button(column.title, () => sort(column)) : column.title));
  const head = element("thead", {}, element("tr", {}, headers));
  const status = element("span", { role: "status", className: "muted" });
  const previous = button("Previous", () => step(-1));
  const next = button("Next", () => step(1));
  const sizes = element("select", { name: `rows-${section.id}`, ariaLabel: "Rows to a page", onchange: resize },
    SIZES.map((one) => new Option(`${one} rows`, `${one}`, false, one === size)));
  const table = element("table", { ariaLabel: label }, head);
  const frame = block("frame", table);
  section.append(frame, block("pager", status, sizes, previous, next));
  addEventListener("resize", fit);

  /** The pager is below a long table, whose new page is read from its top. */
  function step(by) {
    turn(page + by);
    if (frame.getBoundingClientRect().top < 0) goTo(section);
  }

  function resize() {
    const first = page * size;
    size = Number(sizes.value);
    turn(Math.floor(first / size));
  }

  function fit() {
    for (const layout of LAYOUTS) {
      table.className = layout;
      if (table.offsetWidth <= frame.clientWidth) return;
    }
  }

  function sort(column, isDescending = column === sorter ? !descending : /number/.test(column.style)) {
    [sorter, descending] = [column, isDescending];
    for (const [at, header] of headers.entries()) header.ariaSort = columns[at] !== column ? null : descending ? "descending" : "ascending";
    show(given);
  }

  function show(rows) {
    const keyed = rows.map((row) => [sorter?.key(row), row]);
    const order = ([a], [b]) =>
      Number(a == null) - Number(b == null) || (descending ? -1 : 1) * (Number(a > b) - Number(a < b));
    [given, sorted] = [rows, keyed.sort(order).map(([, row]) => row)];
    shown = columns.filter((column) => column.fits?.(rows) ?? true);
    for (const [at, header] of headers.entries()) header.hidden = !shown.includes(columns[at]);
    turn(0);
  }

  function turn(to) {
    page = to;
    const [start, end] = [page * size, Math.min((page + 1) * size, sorted.length)];
    const focused = document.activeElement;
    for (const body of [...table.tBodies]) body.remove();
    table.append(...sorted.slice(start, end).map((row, at) => lines(row, start + at)));
    status.textContent = sorted.length
      ? `${whole(start + 1)}–${whole(end)} of ${whole(sorted.length)}`
      : empty?.() ?? "";
    status.className = sorted.length ? "muted" : "";
    frame.hidden = !sorted.length;
    previous.disabled = !page;
    next.disabled = end === sorted.length;
    sizes.hidden = sorted.length <= SIZES[0];
    previous.hidden = next.hidden = sorted.length <= size;
    if (focused?.matches(":disabled")) (focused === next ? previous : next).focus();
    fit();
  }

  function lines(row, at) {
    const cells = shown.map((column) => {
      const cell = element("td", { className: column.style ?? "" }, column.cell(row));
      cell.dataset.title = column.title;
      cell.classList.toggle("blank", cell.textContent === NONE);
      return cell;
    });
    const text = remark?.(row);
    const onclick = (event) => event.target.closest("a") || open?.(at);
    return element("tbody", open ? { className: "opens", onclick } : {},
      element("tr", {}, cells),
      text ? element("tr", { className: "remark" }, element("td", { colSpan: shown.length }, text)) : null);
  }

  const titled = (title) => columns.find((column) => column.title === title);
  keep("tables", section.id, () => [sorter?.title, descending, page], ([title, isDescending, at]) => {
    if (titled(title) && (titled(title) !== sorter || isDescending !== descending)) sort(titled(title), isDescending);
    if (at * size < sorted.length) turn(at);
  });
  if (sortBy) sort(titled(sortBy));
  return show;
}

const idKey = (id) => id?.padStart(24); // so that 9 sorts before 10

const timeColumn = (style) => ({ title: "Time", style, key: (one) => one.time, cell: (one) => one.time?.slice(0, 16) ?? NONE });

/** The columns that say which hand a row is of. */
function handColumns(handOf) {
  return [
    {
      title: "Hand",
      style: "id",
      key: (row) => idKey(handOf(row).id),
      // The row takes the click; the button gives the keyboard a way to it.
      cell: (row) => element("button", { type: "button", title: handOf(row).id }, isolated(handOf(row).id || NONE)),
    },
    { title: "Cards", style: "held", key: (row) => handOf(row).cards || null, cell: (row) => cards(heldOn(handOf(row).cards, row.street)) },
    {
      title: "Position",
      key: (row) => handOf(row).position && settings.positions.indexOf(handOf(row).position),
      cell: (row) => handOf(row).position ?? NONE,
    },
  ];
}
