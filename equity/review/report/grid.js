/**
 * Starting hands as players draw them. `cellOf(at)` gives a hand's `fill` from 0 to 1, or null for a
 * blank, the part of its height that `raises`, and a `title`.
 */
function handGrid(cellOf, ...caption) {
  const cells = settings.grid.flat().map((name, at) => ({ name, ...cellOf(at) }));
  const held = cells.filter(({ fill }) => fill >= 0.5).map(({ name }) => name);
  const ariaLabel = `Half filled or more: ${held.join(", ") || "no hand"}`;
  const squares = cells.map(({ name, fill, raises = 0, title }) => element("span", {
    className: fill == null ? "unseen" : fill > 0 ? "" : "muted",
    title: `${name}: ${title}`,
    style: `--fill: ${often(fill)}; --raises: ${often(raises)}`,
  }, name));
  return element("figure", { className: "range" },
    element("figcaption", { className: "small" }, caption),
    element("div", { className: "grid", role: "img", ariaLabel }, squares));
}

/** `letters` are as grids.py writes them. A hand that is in the range is never drawn as empty. */
function rangeGrid(letters, ...caption) {
  const SLIVER = 0.05;
  const grid = handGrid((at) => {
    const weight = (Number.parseInt(letters[at], 36) / settings.fullCell) ** 2;
    if (!weight) return { fill: null, title: "next to never" };
    return { fill: Math.max(weight, SLIVER), title: weight < 0.01 ? "under 1%" : `about ${often(weight)}` };
  }, ...caption);
  grid.classList.add("read-range");
  return grid;
}
