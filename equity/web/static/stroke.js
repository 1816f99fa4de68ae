// The cells that a drag means. A hand wobbles, and a diagonal passes the very corners of its
// neighbours, so the path is read as a few straight lines. A point is [column, row], and a cell's
// centre is at whole numbers.

const WOBBLE = 0.65; // of a cell: under the 0.71 from a diagonal to its neighbours' centres
const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [1, -1]];

const minus = ([x, y], [otherX, otherY]) => [x - otherX, y - otherY];
const along = ([x, y], [right, down], steps) => [x + steps * right, y + steps * down];
const distance = (one, other) => Math.hypot(...minus(one, other));
const cellAt = (point) => point.map(Math.round);

/** How many steps in `direction` come nearest to `point`. */
function stepsToward(point, from, [right, down]) {
  const [x, y] = minus(point, from);
  return (x * right + y * down) / (right ** 2 + down ** 2) || 0;
}

/** The path's turns and its end, by the method of Ramer, Douglas and Peucker. */
function turns(path) {
  const [from, direction] = [path[0], minus(path.at(-1), path[0])];
  const gaps = path.map((point) => {
    const share = Math.max(0, Math.min(stepsToward(point, from, direction), 1));
    return distance(point, along(from, direction, share));
  });
  const widest = gaps.indexOf(Math.max(...gaps));
  return gaps[widest] > WOBBLE ? [...turns(path.slice(0, widest + 1)), ...turns(path.slice(widest))] : [path.at(-1)];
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
