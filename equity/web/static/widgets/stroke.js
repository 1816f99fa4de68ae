// The cells that a drag means. A hand wobbles, and a diagonal passes the very corners of its
// neighbours, so the path is read as a few straight lines. A point is [column, row], and a cell's
// centre is at whole numbers.

const WOBBLE = 0.65; // of a cell: under the 0.71 from a diagonal to its neighbours' centres
const TREMOR = 0.25;
const SHORTEST_LEG = 0.7; // of a corner that is meant
const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [1, -1]];

const minus = (point, other) => [point[0] - other[0], point[1] - other[1]];
const along = (from, direction, steps) => [from[0] + steps * direction[0], from[1] + steps * direction[1]];
const distance = (one, other) => Math.hypot(...minus(one, other));
const cellAt = (point) => point.map(Math.round);

/** How many steps in `direction` come nearest to `point`. */
function stepsToward(point, from, direction) {
  const [[x, y], [right, down]] = [minus(point, from), direction];
  return (x * right + y * down) / (right ** 2 + down ** 2) || 0;
}

/** The points that keep the path's shape to within `slack`, by the method of Ramer, Douglas and Peucker. */
function outline(path, slack) {
  const [from, direction] = [path[0], minus(path.at(-1), path[0])];
  const gaps = path.map((point) => {
    const share = Math.max(0, Math.min(stepsToward(point, from, direction), 1));
    return distance(point, along(from, direction, share));
  });
  const widest = gaps.indexOf(Math.max(...gaps));
  if (gaps[widest] <= slack) return [from, path.at(-1)];
  return [...outline(path.slice(0, widest + 1), slack), ...outline(path.slice(widest), slack).slice(1)];
}

/** Whether the path turns by over 60 degrees. That is no wobble, even if it is for one cell. */
function isCorner(before, point, after) {
  const legs = [distance(before, point), distance(point, after)];
  const ahead = stepsToward(after, point, minus(point, before)) * legs[0];
  return Math.min(...legs) > SHORTEST_LEG && ahead < legs[1] / 2;
}

/** Where each straight line of the path ends. */
function turns(path) {
  const points = outline(path, TREMOR);
  const pieces = [[points[0]]];
  for (let at = 1; at < points.length; at++) {
    pieces.at(-1)?.push(points[at]);
    if (at + 1 < points.length && isCorner(points[at - 1], points[at], points[at + 1])) pieces.push([points[at]]);
  }
  return pieces.flatMap((piece) => outline(piece, WOBBLE).slice(1));
}

/** Where a line from a cell ends: on that cell's row, column or diagonal, if `point` is near one. */
function aim(from, point) {
  const ends = DIRECTIONS.map((direction) => along(from, direction, Math.round(stepsToward(point, from, direction))));
  const gaps = DIRECTIONS.map((direction) => distance(point, along(from, direction, stepsToward(point, from, direction))));
  const nearest = gaps.indexOf(Math.min(...gaps));
  return gaps[nearest] <= WOBBLE ? ends[nearest] : cellAt(point);
}

export function cellsAlong(path) {
  const cells = [cellAt(path[0])];
  for (const point of turns(path)) {
    const from = cells.at(-1);
    const direction = minus(aim(from, point), from);
    const length = Math.max(...direction.map(Math.abs));
    for (let step = 1; step <= length; step++) cells.push(cellAt(along(from, direction, step / length)));
  }
  return cells;
}
