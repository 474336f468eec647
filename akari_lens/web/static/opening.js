// From a file, a text or a wish for practice, to a saved game on the screen. No game is ever replaced by another.

/** @import { FoundBoard, OnProgress, Opened, Source } from "./types.js" */
/** @import { Route } from "./navigation.js" */
import * as ask from "./ask.js";
import { Failure, sentenceFor } from "./failure.js";
import { _ } from "./language.js";
import { areEqual, at, cellsOf, changed, differences, idOf, withoutMarks } from "./model/cells.js";
import { Game, newGame } from "./model/game.js";
import { go, stay } from "./navigation.js";
import { attempt, tell } from "./notices.js";
import { gameOf, numbered, reopened } from "./readings.js";
import * as games from "./storage/games.js";
import * as sources from "./storage/sources.js";

/** What is being opened, so that asking again meanwhile does nothing. @type {Set<string>} */
const underWay = new Set();

/** @param {File[]} files @param {boolean} [replace] Whether it takes the place of this entry in the history. */
export function openFiles(files, replace = false) {
  const id = String(files.map(({ name, size }) => [name, size]));
  const routeOf = (/** @type {OnProgress} */ onProgress) =>
    files.length === 1 ? routeToFile(files[0], onProgress) : routeToFiles(files, onProgress);
  return open(id, _("Reading the puzzle…"), routeOf, replace);
}

/** @param {string} text @param {boolean} [replace] */
export function openText(text, replace = false) {
  return open(text, _("Opening the puzzle…"), async () => routeTo(await ask.call("open", { text }), ""), replace);
}

/** It is always a new game, though a small puzzle may come round again. @param {number} side @param {string} level */
export function openPractice(side, level) {
  return open("practice", _("Making a puzzle…"), async () => {
    const { boards } = await ask.call("practice", { size: [side, side], level });
    return { screen: "play", key: games.save({ ...newGame(games.newKey(), "", boards[0]), level }).key };
  });
}

/** A board from the viewfinder. Its game goes on, with what has been marked on the paper since. @param {File} frame @param {FoundBoard} found */
export function openTaken(frame, found) {
  const routeOf = async () => {
    const earlier = games.list().find((saved) => saved.paper && areEqual(withoutMarks(saved.paper), found.rows));
    const saved = earlier ?? gameOf(await newSource(frame.name, [found], true, 1, frame), found);
    const before = saved.paper ?? cellsOf(found);
    // A mark that was not read surely is no news: it may be a thumb.
    saved.paper = changed(
      cellsOf(found),
      found.doubtful_marks.map((cell) => [cell, at(before, cell)]),
    );
    new Game(saved).play(differences(before, saved.paper));
    return /** @type {Route} */ ({ screen: "play", key: games.save(saved).key });
  };
  return open("frame", _("Opening the puzzle…"), routeOf, true);
}

/** @param {string} id @param {string} label @param {(onProgress: OnProgress) => Promise<Route>} routeOf */
function open(id, label, routeOf, replace = false) {
  if (underWay.has(id)) return;
  return attempt(label, async (onProgress) => {
    const isStillHere = stay();
    underWay.add(id);
    try {
      const route = await routeOf(onProgress);
      // A player who has gone on to another game is not pulled away from it.
      if (isStillHere()) await go(route, replace);
      else tell(_("Your new puzzle is ready."), [_("Open"), () => go(route)]);
    } finally {
      underWay.delete(id);
    }
  });
}

/** @param {File} file @param {OnProgress} [onProgress] */
async function routeToFile(file, onProgress) {
  const name = file.name.slice(0, 200);
  return routeTo(await ask.call("read", { name }, file, onProgress), name, file);
}

/** One that fails stops none of the others. @param {File[]} given @param {OnProgress} onProgress @returns {Promise<Route>} */
async function routeToFiles(given, onProgress) {
  const files = [];
  for (const file of given) {
    onProgress(files.length / given.length);
    try {
      const route = await routeToFile(file);
      files.push({ name: file.name, route, notes: route.notes ?? [] });
    } catch (error) {
      files.push({ name: file.name, route: null, notes: [sentenceFor(error)] });
    }
  }
  return { screen: "files", files };
}

/** @param {Opened} opened @param {string} name @param {File} [file] @returns {Promise<Route>} */
async function routeTo({ boards: read, pages, is_picture: isPicture, warnings, error }, name, file) {
  const notes = error ? [sentenceFor(new Failure(error.message, error.code)), ...warnings] : warnings;
  if (!isPicture && read.length === 1) return { screen: "play", key: typedGame(read[0], name).key, notes };
  const fresh = isPicture ? numbered(read) : read;
  const known = file && (await sources.holding(name, file));
  if (known && isPicture) await sources.save(Object.assign(known, { boards: reopened(known, fresh) }));
  const source = known ?? (await newSource(name, fresh, isPicture, pages, file));
  const { boards, key } = source;
  if (!boards.length && source.removed?.length) return { screen: "boards", key, notes };
  if (!boards.length) return { screen: "corners", key, notes };
  // A picture in which nothing is found may have a board from corners that were placed earlier.
  const stillTrue = read.length ? notes : warnings;
  if (boards.length > 1) return { screen: "boards", key, notes: stillTrue };
  return { screen: "play", key: gameOf(source, boards[0]).key, notes: stillTrue };
}

/** @param {string} name @param {FoundBoard[]} boards @param {boolean} isPicture @param {number} pages @param {File} [file] @returns {Promise<Source>} */
async function newSource(name, boards, isPicture, pages, file) {
  const source = { key: games.newKey(), name, size: file?.size ?? 0, added: Date.now(), isPicture, pages, boards };
  await sources.save(source, file);
  return source;
}

/** A bare puzzle goes on with its saved game. One that brings its own marks is a game of its own. @param {FoundBoard} found @param {string} name */
function typedGame(found, name) {
  const cells = cellsOf(found);
  const earlier = areEqual(cells, found.rows)
    ? games.ofPuzzle(idOf(cells))
    : games.list().find(({ start, past }) => areEqual(start, cells) && !past.length);
  return games.save(earlier ?? newGame(games.newKey(), name, found));
}
