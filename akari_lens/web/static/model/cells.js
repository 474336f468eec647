// Board text, as the engine writes it.

/** @import { Cell, Cells, FoundBoard, Setting } from "../types.js" */

export const OPEN = ".";
export const BLOCK = "#";
export const LAMP = "*";
export const CROSS = "+";

/** Whether it can take a mark. Off the board there is no value. @param {string | undefined} value */
export const isOpen = (value) => value === OPEN || value === LAMP || value === CROSS;

/** @param {Cells} cells @param {Cell} cell */
export const at = (cells, [r, c]) => cells[r]?.[c];

/** @param {Cell} one @param {Cell} other */
export const isSame = (one, other) => one[0] === other[0] && one[1] === other[1];

/** @param {Cells} one @param {Cells} other */
export const areEqual = (one, other) => one.join("/") === other.join("/");

/** @param {Cells} cells @returns {Setting[]} */
export function entries(cells) {
  return cells.flatMap((row, r) => [...row].map((value, c) => /** @type {Setting} */ ([[r, c], value])));
}

/** @param {Cell[]} cells @param {string} value @returns {Setting[]} */
export const setTo = (cells, value) => cells.map((cell) => [cell, value]);

/** @param {Cells} cells @param {Setting[]} settings */
export function changed(cells, settings) {
  const rows = [...cells];
  for (const [[r, c], value] of settings) rows[r] = rows[r].slice(0, c) + value + rows[r].slice(c + 1);
  return rows;
}

/** The cells that are not as they were, with their new values. @param {Cells} before @param {Cells} after */
export const differences = (before, after) => entries(after).filter(([cell, value]) => at(before, cell) !== value);

/** @param {Cells} cells */
export const withoutMarks = (cells) => cells.map((row) => row.replaceAll(LAMP, OPEN).replaceAll(CROSS, OPEN));

/** @param {FoundBoard} found */
export function cellsOf({ rows, player }) {
  return changed(rows, [...setTo(player.lamps, LAMP), ...setTo(player.crosses, CROSS)]);
}

/** The puzzle's game ID, which is the page's address for it: a letter stands for a run of open cells. @param {Cells} cells */
export function idOf(cells) {
  const puzzle = withoutMarks(cells).join("").replaceAll(BLOCK, "B");
  return `${cells[0].length}x${cells.length}:${puzzle.replace(/\.{1,26}/g, (run) => (9 + run.length).toString(36))}`;
}
