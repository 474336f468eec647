// A board's tiles as the legend lists them, and how the player's word on them is told to the reader.

/** @import { Cell, Cells, Setting } from "../types.js" */
/** @import { Game } from "./game.js" */
import { at, BLOCK, CROSS, LAMP, OPEN } from "./cells.js";

export const VALUES = [..."01234", OPEN, BLOCK, LAMP, CROSS];

/**
 * The cells that look alike and are taken for the same, the doubtful ones first. With no clusters, just those.
 * @param {Game} game @returns {Cell[][]}
 */
export function tilesOf(game) {
  const { pictured, doubtful, doubtfulMarks } = game;
  const doubts = new Map([...doubtful, ...game.read.doubts.guessed, ...doubtfulMarks].map((cell) => [`${cell}`, cell]));
  const clusters = game.saved.clusters ?? [...doubts.values()].map((cell) => [cell]);
  const order = [...doubts.keys()];
  const rank = (/** @type {Cell[]} */ cells) => {
    const place = order.indexOf(String(cells[0]));
    return place < 0 ? order.length + VALUES.indexOf(at(pictured, cells[0])) : place;
  };
  // Pencil may be doubted in one cell of many blank ones, and an answer about that is none about the rest.
  const tiles = clusters.flatMap((cells) => parted(cells, (cell) => at(pictured, cell) + doubts.has(String(cell))));
  return tiles.sort((one, other) => rank(one) - rank(other) || other.length - one.length);
}

/** The value of each cluster, given on one cell, and the cells that differ from theirs. @param {Cell[][]} clusters @param {Cells} cells */
export function toldOf(clusters, cells) {
  const setting = (/** @type {Cell} */ cell) => /** @type {Setting} */ ([cell, at(cells, cell)]);
  const parts = clusters.map((cluster) => parted(cluster, (cell) => at(cells, cell)));
  return {
    tiles: parts.map(([largest]) => setting(largest[0])),
    settings: parts.flatMap(([, ...others]) => others.flat().map(setting)),
  };
}

/** The largest part first. @param {Cell[]} cells @param {(cell: Cell) => string} kindOf */
function parted(cells, kindOf) {
  const parts = [...new Set(cells.map(kindOf))].map((kind) => cells.filter((cell) => kindOf(cell) === kind));
  return parts.sort((one, other) => other.length - one.length);
}
