// A game is its first position and the moves since. Every change is a move, so every change can be undone.

/** @import { Cell, Cells, Change, FoundBoard, Move, Play, SavedGame, Setting } from "../types.js" */
import { areEqual, at, cellsOf, changed, entries, isOpen, LAMP, OPEN, setTo, withoutMarks } from "./cells.js";
import { survey } from "./light.js";

const MANY_MISREAD = 3; // cells; a reader that was wrong so often may be wrong where it felt sure

/** @param {string} key @param {string} name @param {FoundBoard} found @returns {SavedGame} */
export function newGame(key, name, found) {
  const { status, doubtful_size: size, doubtful: cells, doubtful_marks: marks } = found;
  const guessed = found.corrections.flatMap(({ cell }) => (cell ? [cell] : []));
  const doubts = { status, size, cells, marks, guessed };
  return { key, name, played: 0, start: cellsOf(found), past: [], future: [], doubts, place: null, showsPicture: true };
}

export class Game {
  /** @param {SavedGame} saved It is changed in place. @param {() => void} [onChange] */
  constructor(saved, onChange = () => {}) {
    this.saved = saved;
    this.onChange = onChange;
    /** Replaced at each move, and never changed in place. @type {Cells} */
    this.cells = changed(saved.start, saved.past.flatMap(forwards));
  }

  /** Marks on open cells, as one move. @param {Setting[]} settings @param {"play" | "solve"} [kind] */
  play(settings, kind = "play") {
    const news = settings.filter(([cell, value]) => isOpen(at(this.cells, cell)) && at(this.cells, cell) !== value);
    if (news.length) this.#make(kind, news);
  }

  /** Clears every mark, even those from the picture. Corrections stay. */
  restart() {
    this.play(entries(withoutMarks(this.cells)));
  }

  /** Leaves just these lamps on the board. @param {Cell[]} lamps */
  solve(lamps) {
    this.play(entries(changed(withoutMarks(this.cells), setTo(lamps, LAMP))), "solve");
  }

  /** Says what is printed in a cell. Saying what was read settles a doubt about it. @param {Cell} cell @param {string} value */
  correct(cell, value) {
    const before = at(this.cells, cell);
    const after = value === OPEN && isOpen(before) ? before : value;
    if (after !== before || this.doubtful.map(String).includes(String(cell))) this.#make("correct", [[cell, after]]);
  }

  /** The player's word that the puzzle is as it stands. */
  confirm() {
    if (this.isUncertain) this.#make("confirm", []);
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

  /** The cells that were not read surely, and that the player has not spoken for. */
  get doubtful() {
    const { doubts, past } = this.saved;
    const corrections = past.filter(({ kind }) => kind === "correct");
    return this.#isConfirmed ? [] : untouched(doubts.cells, corrections);
  }

  /** The marks that were not read surely, and that the player has not played over. */
  get doubtfulMarks() {
    const { doubts, past } = this.saved;
    return untouched(doubts.marks, past.filter(changesSomething)); // "it is an open cell" says nothing of its mark
  }

  get isUncertain() {
    const { status, size, cells } = this.saved.doubts;
    const misread = this.saved.past.filter((move) => move.kind === "correct" && changesSomething(move));
    const isSettled = !size && cells.length > 0 && this.doubtful.length === 0 && misread.length < MANY_MISREAD;
    return status === "uncertain" && !isSettled && !this.#isConfirmed;
  }

  get isFinished() {
    return survey(this.cells).isSolved && !this.isUncertain;
  }

  /** The board as the engine takes it. @returns {Play} */
  get position() {
    const { cells, isUncertain, doubtful, doubtfulMarks } = this;
    return { cells, uncertain: isUncertain, doubtful, doubtful_marks: doubtfulMarks };
  }

  get #isConfirmed() {
    return this.saved.past.some(({ kind }) => kind === "confirm");
  }

  /** @param {Move["kind"]} kind @param {Setting[]} settings */
  #make(kind, settings) {
    const changes = settings.map(([[r, c], value]) => /** @type {Change} */ ([r, c, this.cells[r][c], value]));
    this.saved.past.push({ kind, changes });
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
