// Sudoku itself: 81 numbers, row by row, with 0 for a blank.

const CELLS = [...Array(81).keys()];
const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @param {number} cell */
const groupsOf = (cell) => [
  Math.floor(cell / 9),
  cell % 9,
  3 * Math.floor(cell / 27) + Math.floor((cell % 9) / 3),
];

/** For each cell, the others in its row, column and box. */
export const PEERS = CELLS.map((cell) =>
  CELLS.filter(
    (other) => other !== cell && groupsOf(cell).some((group, kind) => group === groupsOf(other)[kind]),
  ),
);

/**
 * A puzzle with one solution.
 * @param {number} givens how many digits to leave, or as near to that as stays unique
 */
export function newPuzzle(givens) {
  const [grid] = solutions(Array(81).fill(0));
  for (const cell of shuffled(CELLS)) {
    if (grid.filter(Boolean).length <= givens) break;
    const [, second] = solutions(grid.with(cell, 0));
    if (!second) grid[cell] = 0;
  }
  return grid;
}

/**
 * @param {number[]} grid
 * @returns {Generator<number[]>}
 */
function* solutions(grid) {
  const blanks = CELLS.filter((cell) => !grid[cell]).map((cell) => {
    const seen = PEERS[cell].map((peer) => grid[peer]);
    return { cell, free: DIGITS.filter((digit) => !seen.includes(digit)) };
  });
  if (blanks.length === 0) return yield grid;
  const { cell, free } = blanks.reduce((best, blank) =>
    blank.free.length < best.free.length ? blank : best,
  );
  for (const digit of shuffled(free)) yield* solutions(grid.with(cell, digit));
}

/** @param {number[]} items */
function shuffled(items) {
  const keyed = items.map((item) => [Math.random(), item]);
  return keyed.sort(([one], [other]) => one - other).map(([, item]) => item);
}
