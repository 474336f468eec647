// From a file, a text or a wish for practice, to a saved game on the screen. No game is ever replaced by another.

/** @import { FoundBoard, Reading, SavedGame, Source } from "./types.js" */
/** @import { Route } from "./navigation.js" */
import * as ask from "./ask.js";
import { Failure, sentenceFor } from "./failure.js";
import { _ } from "./language.js";
import { areEqual, cellsOf, idOf } from "./model/cells.js";
import { newGame } from "./model/game.js";
import { go, stay } from "./navigation.js";
import { attempt, tell } from "./notices.js";
import { overlap } from "./screens/photo.js";
import * as games from "./storage/games.js";
import * as sources from "./storage/sources.js";

/** @param {File} file */
export function openFile(file) {
  const name = file.name.slice(0, 200);
  return open(_("Reading the puzzle…"), (onProgress) => ask.call("read", { name }, file, onProgress), { name, file });
}

/** @param {string} text @param {boolean} [replace] Whether it takes the place of this entry in the history. */
export function openText(text, replace = false) {
  return open(_("Opening the puzzle…"), () => ask.call("open", { text }), { name: "", replace });
}

/** @param {number} side @param {string} level */
export function openPractice(side, level) {
  return open(_("Making a puzzle…"), () => ask.call("practice", { size: [side, side], level }), { name: "", level });
}

/** A frame from the viewfinder, which may have read it already. @param {File} file @param {{boards: FoundBoard[]} | null} taken */
export function openFrame(file, taken) {
  const known = taken && { boards: taken.boards, pages: 1, is_picture: true, warnings: [], error: null };
  const read = async () => known ?? ask.call("read", { name: file.name }, file);
  return open(_("Reading the puzzle…"), read, { name: file.name, file, replace: true });
}

/**
 * @param {string} label @param {(onProgress: import("./types.js").OnProgress) => Promise<Reading>} read
 * @param {{name: string, level?: string, file?: File, replace?: boolean}} from
 */
function open(label, read, { name, level, file, replace }) {
  return attempt(label, async (onProgress) => {
    const isStillHere = stay();
    const reading = await read(onProgress);
    const route = await routeTo(reading, name, file, level);
    const { error, warnings, boards } = reading;
    // A picture in which nothing is found may have a board from corners that were placed earlier.
    const isStillTrue = error && (boards.length || route.screen === "corners");
    const notes = isStillTrue ? [sentenceFor(new Failure(error.message, error.code)), ...warnings] : warnings;
    // A player who has gone on to another game is not pulled away from it.
    if (isStillHere()) await go(route, { notes, replace });
    else tell(_("Your new puzzle is ready."), [_("Open"), () => go(route, { notes })]);
  });
}

/** @param {Reading} reading @param {string} name @param {File} [file] @param {string} [level] @returns {Promise<Route>} */
async function routeTo({ boards, pages, is_picture: isPicture }, name, file, level) {
  if (!isPicture && boards.length === 1) return { screen: "play", key: typedGame(boards[0], name, level).key };
  let source = file && (await sources.holding(name, file));
  if (!source) {
    source = { key: games.newKey(), name, size: file?.size ?? 0, added: Date.now(), isPicture, pages, boards };
    await sources.save(source, file);
  }
  if (source.boards.length === 1) return { screen: "play", key: gameOf(source, source.boards[0]).key };
  return { screen: source.boards.length ? "boards" : "corners", key: source.key };
}

/** A bare puzzle goes on with its saved game. One that brings its own marks is a game of its own. @param {FoundBoard} found @param {string} name @param {string} [level] */
function typedGame(found, name, level) {
  const cells = cellsOf(found);
  const earlier = areEqual(cells, found.rows)
    ? games.ofPuzzle(idOf(cells))
    : games.list().find(({ start, past }) => areEqual(start, cells) && !past.length);
  return keep(earlier ?? { ...newGame(games.newKey(), name, found), level });
}

/** The saved game of this board, if it has one. @param {Source} source @param {FoundBoard} found */
export function savedGameOf(source, found) {
  const isHere = (/** @type {SavedGame} */ { place }) =>
    place?.source === source.key &&
    place.page === found.page &&
    (!source.isPicture || overlap(place.nodes, found.nodes));
  return games.list().find((game) => isHere(game) && areEqual(game.start, cellsOf(found)));
}

/** That game, or else a new one. @param {Source} source @param {FoundBoard} found */
export function gameOf(source, found) {
  const fresh = newGame(games.newKey(), source.name, found);
  const place = { source: source.key, page: found.page, nodes: found.nodes };
  return keep({ ...(savedGameOf(source, found) ?? fresh), place, doubts: fresh.doubts });
}

/** @param {SavedGame} game */
function keep(game) {
  games.save(game);
  return game;
}
