// The boards that were read in a file, and the game of each. No game is ever replaced by another.

/** @import { Cells, FoundBoard, SavedGame, Source } from "./types.js" */
import { areEqual, cellsOf, differences, isOpen } from "./model/cells.js";
import { Game, newGame } from "./model/game.js";
import { coincide, overlap } from "./model/geometry.js";
import * as games from "./storage/games.js";
import * as sources from "./storage/sources.js";

/** Each with what to ask, to have it read again. @param {FoundBoard[]} boards All of a picture's, in reading order. */
export function numbered(boards) {
  return boards.map((found) => {
    const onPage = boards.filter(({ page }) => page === found.page);
    const board = onPage.length > 1 ? onPage.indexOf(found) + 1 : undefined;
    return { ...found, told: { page: found.page ?? undefined, board } };
  });
}

/** The saved game of this board, if it has one. @param {Source} source @param {FoundBoard} found */
export function savedGameOf(source, found) {
  const there = games.list().filter((saved) => isAt(source, found, saved));
  // Once its tiles have been taught, a picture is read as its game was corrected.
  const isOf = (/** @type {Cells} */ cells) => areEqual(cells, cellsOf(found));
  return there.find(({ start }) => isOf(start)) ?? there.find((saved) => isOf(new Game(saved).read.cells));
}

/** Which of the file's boards a game is of, from 1; or 0. @param {Source} source @param {SavedGame} saved */
export function numberOf(source, saved) {
  return source.boards.findIndex((found) => isAt(source, found, saved)) + 1;
}

/** A typed board has no place but its cells. @param {Source} source @param {FoundBoard} found @param {SavedGame} saved */
function isAt(source, found, { place, start }) {
  if (place?.source !== source.key) return false;
  return source.isPicture ? areInOnePlace(place, found) : areEqual(start, cellsOf(found));
}

/** That game, or else a new one. @param {Source} source @param {FoundBoard} found */
export function gameOf(source, found) {
  const fresh = newGame(games.newKey(), source.name, found);
  const place = { source: source.key, page: found.page, nodes: found.nodes, told: found.told };
  const saved = savedGameOf(source, found) ?? fresh;
  const { doubts } = areEqual(saved.start, fresh.start) ? fresh : saved;
  return games.save({ ...saved, place, doubts, clusters: fresh.clusters });
}

/**
 * The game of a board that was read anew, at the player's corners or size. An earlier game's marks come along.
 * @param {Source} source @param {FoundBoard} found @param {SavedGame} [earlier]
 */
export async function adopt(source, found, earlier) {
  const rival = source.boards.find((other) => areInOnePlace(other, found));
  if (!rival) source.boards.push(found);
  else if (isSolved(found) || !isSolved(rival)) source.boards[source.boards.indexOf(rival)] = found;
  await sources.save(source);
  const saved = gameOf(source, found);
  if (earlier?.place && !saved.past.length && coincide(earlier.place.nodes, found.nodes)) {
    const { read, cells } = new Game(earlier);
    new Game(saved, () => games.save(saved)).play(differences(read.cells, cells).filter(([, value]) => isOpen(value)));
  }
  return saved;
}

/**
 * The boards of a picture that is opened again. An earlier reading stays only where it is better than the fresh one.
 * @param {Source} source @param {FoundBoard[]} fresh
 */
export function reopened(source, fresh) {
  const isRemoved = (/** @type {FoundBoard} */ found) =>
    source.removed?.some((other) => areInOnePlace(other, found) && areEqual(other.rows, found.rows));
  // With nothing found, a puzzle of several solutions is what corners are for. Beside a board it is likelier junk.
  const good = source.boards.filter((found) => {
    const saved = savedGameOf(source, found);
    const hasSeveral = found.status === "multiple" || (saved && new Game(saved).status === "multiple");
    return isSolved(found) || hasProvedGood(saved) || (hasSeveral && !fresh.length);
  });
  const best = (/** @type {FoundBoard} */ found) => {
    const earlier = good.find((other) => areInOnePlace(other, found));
    return !earlier || isSolved(found) || areEqual(cellsOf(earlier), cellsOf(found)) ? found : earlier;
  };
  const elsewhere = good.filter((found) => !fresh.some((other) => areInOnePlace(other, found)));
  return [...fresh.map(best).filter((found) => !isRemoved(found)), ...elsewhere];
}

/** Whether it was played, or mended into one solution. Any junk may have its questions answered. @param {SavedGame} [saved] */
function hasProvedGood(saved) {
  if (!saved) return false;
  return saved.past.some(({ kind }) => kind === "play" || kind === "solve") || new Game(saved).status === "solved";
}

/** A game that has moves is kept. @param {Source} source @param {FoundBoard} found */
export function removeBoard(source, found) {
  const saved = savedGameOf(source, found);
  if (saved && !saved.past.length) games.remove(saved.key);
  source.boards = source.boards.filter((other) => other !== found);
  source.removed = [...(source.removed ?? []), found];
  sources.save(source);
}

/** Each removed board of a page goes back to its place in the reading order. @param {Source} source @param {number} page */
export function bringBack(source, page) {
  const back = removedFrom(source, page);
  const order = (/** @type {FoundBoard} */ found) => (found.page ?? 1) * 1000 + (found.told?.board ?? 999);
  const news = back.filter((found) => !source.boards.some((other) => areInOnePlace(other, found)));
  source.boards = [...source.boards, ...news].sort((one, other) => order(one) - order(other));
  source.removed = source.removed?.filter((found) => !back.includes(found));
  sources.save(source);
}

/** @param {Source} source @param {number} page */
export const removedFrom = (source, page) => source.removed?.filter((found) => (found.page ?? 1) === page) ?? [];

/** @param {FoundBoard} found */
const isSolved = ({ status }) => status === "solved";

/** @param {Pick<FoundBoard, "page" | "nodes">} one @param {FoundBoard} other */
const areInOnePlace = (one, other) => one.page === other.page && overlap(one.nodes, other.nodes);
