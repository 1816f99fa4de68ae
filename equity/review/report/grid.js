/** A range as players draw it. Each of `cells` is a weight from 0 to 9, and fills that much of its cell. */
function rangeGrid(cells, ...caption) {
  const names = settings.grid.flat();
  const held = names.filter((_, at) => cells[at] >= 5);
  const ariaLabel = `At half weight or more: ${held.join(", ") || "no hand"}`;
  const squares = names.map((name, at) => {
    const weight = `${Math.round((100 * cells[at]) / 9)}%`;
    const className = cells[at] > 0 ? "" : "muted";
    return element("span", { className, title: `${name}: about ${weight}`, style: `--fill: ${weight}` }, name);
  });
  return element("figure", { className: "range" },
    element("figcaption", { className: "small" }, caption),
    element("div", { className: "grid", role: "img", ariaLabel }, squares));
}
