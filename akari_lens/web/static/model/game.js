// A game is its first position and the moves since. Every change is a move, so every change can be undone.

/** @import { AsRead, Cell, Cells, Change, Doubts, FoundBoard, Mend, Move, Play, SavedGame, Setting } from "../types.js" */
import {
  areEqual,
  at,
  cellsOf,
  changed,
  differences,
  entries,
  isOpen,
  LAMP,
  OPEN,
  setTo,
  withoutMarks,
} from "./cells.js";
import { survey } from "./light.js";

const MANY_MISREAD = 3; // cells; a reader that was wrong so often may be wrong where it felt sure

/** @param {string} key @param {string} name @param {FoundBoard} found @returns {SavedGame} */
export function newGame(key, name, found) {
  const doubts = doubtsOf(found);
  const effort = { seconds: 0, hints: 0 };
  return {
    key,
    name,
    played: 0,
    start: cellsOf(found),
    past: [],
    future: [],
    doubts,
    place: null,
    showsPicture: true,
    effort,
    clusters: clustersOf(found),
  };
}

/** @param {FoundBoard} found */
const clustersOf = ({ tiles }) => (tiles?.length ? tiles.map(({ cells }) => cells) : undefined);

/** What the player has answered is no doubt, whatever the reader thinks. @param {FoundBoard} found @returns {Doubts} */
function doubtsOf(found) {
  const answered = (found.told?.settings ?? []).map(([cell]) => String(cell));
  const isUnanswered = (/** @type {Cell} */ cell) => !answered.includes(String(cell));
  return {
    status: found.status,
    size: found.doubtful_size && !found.told?.size,
    cells: found.doubtful.filter(isUnanswered),
    marks: found.doubtful_marks.filter(isUnanswered),
    guessed: found.corrections.flatMap(({ cell }) => (cell ? [cell] : [])),
  };
}

export class Game {
  /** @param {SavedGame} saved It is changed in place. @param {() => void} [onChange] */
  constructor(saved, onChange = () => {}) {
    this.saved = saved;
    this.onChange = onChange;
    /** Replaced at each move, and never changed in place. @type {Cells} */
    this.cells = changed(saved.start, saved.past.flatMap(forwards));
  }

  /** Marks on open cells, as one move. @param {Setting[]} settings */
  play(settings) {
    const news = settings.filter(([cell, value]) => isOpen(at(this.cells, cell)) && at(this.cells, cell) !== value);
    if (news.length) this.#make("play", news);
  }

  /** Clears every mark, even those from the picture. Corrections stay. */
  restart() {
    this.#leave([], "play");
  }

  /** @param {Cell[]} lamps */
  solve(lamps) {
    this.#leave(lamps, "solve");
  }

  /** Takes in a new reading of the same cells, as one move. @param {FoundBoard} found */
  reread(found) {
    this.saved.clusters = clustersOf(found);
    this.#take({ cells: cellsOf(found), doubts: doubtsOf(found), told: found.told });
  }

  /** Says what these cells of the picture show, and changes no other. A change wants confirming. @param {Cell[]} cells @param {string} value */
  name(cells, value) {
    const { pictured } = this;
    const { doubts, told } = this.read;
    if (!told) return this.correct(cells[0], value); // it has no clusters, as it is not from a picture that was read
    const named = new Set(cells.map(String));
    const others = (/** @type {Cell[]} */ all) => all.filter((cell) => !named.has(String(cell)));
    const [unsure, marks, guessed] = [this.doubtful, this.doubtfulMarks, doubts.guessed];
    const settled = [...unsure, ...marks, ...guessed].filter((cell) => named.has(String(cell)));
    if (!settled.length && cells.every((cell) => at(pictured, cell) === value)) return;
    const settings = (told.settings ?? []).filter(([cell]) => !named.has(String(cell)));
    this.#take({
      cells: changed(pictured, setTo(cells, value)),
      doubts: {
        status: "uncertain",
        size: false,
        cells: others(unsure),
        marks: others(marks),
        guessed: others(guessed),
      },
      told: { ...told, settings: [...settings, ...setTo(cells.length > 1 ? settled : cells, value)] },
    });
  }

  /** Says what is printed in a cell. Saying what was read settles a doubt about it. @param {Cell} cell @param {string} value */
  correct(cell, value) {
    const before = at(this.cells, cell);
    const after = value === OPEN && isOpen(before) ? before : value;
    if (after !== before || this.doubtful.map(String).includes(String(cell))) this.#make("correct", [[cell, after]]);
  }

  /** @param {Mend} mend */
  mend(mend) {
    const settings = mend.map(({ cell, value }) => /** @type {Setting} */ ([cell, value]));
    this.#make("correct", settings);
  }

  /** The player's word that the puzzle and its marks are as they stand. Gives the move, if there was a doubt. */
  confirm() {
    const marks = this.doubtfulMarks.map((cell) => /** @type {Setting} */ ([cell, at(this.cells, cell)]));
    if (!this.isUncertain && !this.doubtful.length && !marks.length) return;
    this.#make("confirm", marks);
    return this.saved.past.at(-1);
  }

  undo() {
    const move = this.saved.past.pop();
    if (!move) return;
    this.saved.future.push(move);
    this.#apply(backwards(move));
  }

  redo() {
    const move = this.saved.future.pop();
    if (!move) return;
    this.saved.past.push(move);
    this.#apply(forwards(move));
  }

  get hasMarks() {
    return !areEqual(this.cells, withoutMarks(this.cells));
  }

  /** Whether the puzzle is no longer the one that was read. */
  get isCorrected() {
    return !areEqual(withoutMarks(this.cells), withoutMarks(this.saved.start));
  }

  /** The latest reading. @returns {AsRead} */
  get read() {
    const { past, start, doubts, place } = this.saved;
    return past.findLast(({ read }) => read)?.read ?? { cells: start, doubts, told: place?.told };
  }

  /** The puzzle as it stands, with the picture's marks in place of the player's. */
  get pictured() {
    const { cells } = this.read;
    return withoutMarks(this.cells).map((row, r) =>
      [...row].map((value, c) => (value === OPEN && isOpen(cells[r][c]) ? cells[r][c] : value)).join(""),
    );
  }

  /** The reader's verdict on the puzzle, until the player changes that. */
  get status() {
    const { cells, doubts } = this.read;
    return areEqual(withoutMarks(this.cells), withoutMarks(cells))
      ? (this.#confirmation?.status ?? doubts.status)
      : null;
  }

  /** Those that the player made on the board, and not by having the picture read again. */
  get ownMoves() {
    return this.saved.past.filter(({ read }) => !read);
  }

  /** The cells that were not read surely, and that the player has not spoken for. */
  get doubtful() {
    return this.#confirmation ? [] : untouched(this.read.doubts.cells, this.#corrections);
  }

  /** The marks that were not read surely, and that the player has not played over. */
  get doubtfulMarks() {
    // "It is an open cell" says nothing of its mark.
    const moves = this.ownMoves.filter((move) => move.kind !== "correct" || changesSomething(move));
    return untouched(this.read.doubts.marks, moves);
  }

  get isUncertain() {
    const { status, size, cells } = this.read.doubts;
    const misread = this.#corrections.filter(changesSomething);
    const isSettled = !size && cells.length > 0 && this.doubtful.length === 0 && misread.length < MANY_MISREAD;
    return status === "uncertain" && !isSettled && !this.#confirmation;
  }

  get isFinished() {
    return survey(this.cells).isSolved && !this.isUncertain;
  }

  /** Whether a lamp that Solve put down still stands. */
  get isGivenUp() {
    return this.saved.past.some(({ kind, changes }, index, past) => {
      if (kind !== "solve") return false;
      const lamps = changes.flatMap(([r, c, , after]) => (after === LAMP ? [/** @type {Cell} */ ([r, c])] : []));
      return untouched(lamps, past.slice(index + 1)).length > 0;
    });
  }

  /** The board as the engine takes it. @returns {Play} */
  get position() {
    const { cells, isUncertain, doubtful, doubtfulMarks } = this;
    return { cells, uncertain: isUncertain, doubtful, doubtful_marks: doubtfulMarks };
  }

  /** Of the latest reading. */
  get #confirmation() {
    const latest = this.saved.past.findLast(({ kind, read }) => read || kind === "confirm");
    return latest?.read ? undefined : latest;
  }

  get #corrections() {
    return this.ownMoves.filter(({ kind }) => kind === "correct");
  }

  /** The player's own marks stay, and so do their moves in cells that are read as before. @param {AsRead} read */
  #take(read) {
    const before = this.pictured;
    const news = differences(before, read.cells).filter(([cell, value]) => {
      const now = at(this.cells, cell);
      const isOwnMark = isOpen(now) && now !== at(before, cell);
      return value !== now && !(isOwnMark && isOpen(value));
    });
    this.#make("correct", news, read);
  }

  /** Leaves just these lamps on the board, and so no mark in doubt. @param {Cell[]} lamps @param {"play" | "solve"} kind */
  #leave(lamps, kind) {
    const doubtful = this.doubtfulMarks.map(String);
    const wanted = entries(changed(withoutMarks(this.cells), setTo(lamps, LAMP)));
    const news = wanted.filter(([cell, value]) => at(this.cells, cell) !== value || doubtful.includes(String(cell)));
    if (news.length) this.#make(kind, news);
  }

  /** @param {Move["kind"]} kind @param {Setting[]} settings @param {AsRead} [read] */
  #make(kind, settings, read) {
    const changes = settings.map(([[r, c], value]) => /** @type {Change} */ ([r, c, this.cells[r][c], value]));
    this.saved.past.push(read ? { kind, changes, read } : { kind, changes });
    this.saved.future = [];
    this.#apply(settings);
  }

  /** @param {Setting[]} settings */
  #apply(settings) {
    this.cells = changed(this.cells, settings);
    this.onChange();
  }
}

/** @param {Move} move @returns {Setting[]} */
function forwards({ changes }) {
  return changes.map(([r, c, , after]) => [[r, c], after]);
}

/** @param {Move} move @returns {Setting[]} */
function backwards({ changes }) {
  return changes.map(([r, c, before]) => [[r, c], before]);
}

/** @param {Move} move */
function changesSomething({ changes }) {
  return changes.some(([, , before, after]) => before !== after);
}

/** @param {Cell[]} cells @param {Move[]} moves */
function untouched(cells, moves) {
  return cells.filter(([r, c]) => !moves.some(({ changes }) => changes.some(([row, col]) => row === r && col === c)));
}
