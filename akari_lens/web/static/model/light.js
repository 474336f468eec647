// What the three rules show at a glance. It knows no solution, so it cannot give a legal but wrong move away.

/** @import { Cell, Cells } from "../types.js" */
import { at, CROSS, entries, isOpen, LAMP } from "./cells.js";

/**
 * @typedef {object} Lighting
 * @property {number} inRow  The lamps that light it along its row, its own included.
 * @property {number} inColumn
 * @property {boolean} joinsInRow  It lies on the way from one lamp to another, along its row.
 * @property {boolean} joinsInColumn
 * @property {boolean} isLit
 * @property {boolean} clashes  A lamp that another one shines on.
 * @property {"short" | "idle" | "met" | "overfull" | null} clue  A 0 is idle until its sides are crossed or lit.
 */

/** @type {Cell[]} */
const SIDES = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
];

/** @param {Cells} cells @returns {{lightings: Lighting[][], dark: number, isSolved: boolean}} */
export function survey(cells) {
  const columns = [...cells[0]].map((_, c) => cells.map((row) => row[c]));
  const byRow = cells.map((row) => lampsInRuns([...row]));
  const byColumn = columns.map(lampsInRuns);
  /** @param {Cell} cell */
  const isRuledOut = ([r, c]) => cells[r][c] === CROSS || byRow[r][c].lamps + byColumn[c][r].lamps > 0;
  const lightings = cells.map((row, r) =>
    [...row].map((value, c) => {
      const { lamps: inRow, joins: joinsInRow } = byRow[r][c];
      const { lamps: inColumn, joins: joinsInColumn } = byColumn[c][r];
      const clashes = value === LAMP && (inRow > 1 || inColumn > 1);
      const isLit = inRow + inColumn > 0;
      return { inRow, inColumn, joinsInRow, joinsInColumn, isLit, clashes, clue: clueAt(cells, [r, c], isRuledOut) };
    }),
  );
  const dark = entries(cells).filter(([[r, c], value]) => isOpen(value) && !lightings[r][c].isLit).length;
  const keepsRules = lightings.flat().every(({ clashes, clue }) => !clashes && clue !== "short" && clue !== "overfull");
  return { lightings, dark, isSolved: dark === 0 && keepsRules };
}

/** For each cell of a line, the lamps in its run of open cells, and whether it joins two of them. @param {string[]} line */
function lampsInRuns(line) {
  const found = line.map(() => ({ lamps: 0, joins: false }));
  for (let start = 0, end = 0; start < line.length; start = ++end) {
    while (isOpen(line[end])) end++;
    const run = line.slice(start, end);
    const lamps = run.filter((value) => value === LAMP).length;
    found.fill({ lamps, joins: false }, start, end);
    if (lamps > 1) found.fill({ lamps, joins: true }, start + run.indexOf(LAMP), start + run.lastIndexOf(LAMP) + 1);
  }
  return found;
}

/** @param {Cells} cells @param {Cell} cell @param {(cell: Cell) => boolean} isRuledOut @returns {Lighting["clue"]} */
function clueAt(cells, [r, c], isRuledOut) {
  const needed = Number.parseInt(cells[r][c], 10);
  if (Number.isNaN(needed)) return null;
  const beside = SIDES.map(([down, across]) => /** @type {Cell} */ ([r + down, c + across]));
  const sides = beside.filter((side) => isOpen(at(cells, side)));
  const lamps = sides.filter((side) => at(cells, side) === LAMP).length;
  if (lamps !== needed) return lamps < needed ? "short" : "overfull";
  return needed > 0 || (sides.length > 0 && sides.every(isRuledOut)) ? "met" : "idle";
}
