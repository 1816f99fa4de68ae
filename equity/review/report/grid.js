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

/** Each of `weights` is from 0 to 9. */
const rangeGrid = (weights, ...caption) =>
  handGrid((at) => ({ fill: weights[at] / 9, title: `about ${often(weights[at] / 9)}` }), ...caption);
