// How far the player has followed the engine's hints: which step, and which of its stages. It marks nothing itself.

/** @import { Cell, Cells, Play, Setting, Step } from "../types.js" */
import { areEqual, at, CROSS, changed, differences, isSame, LAMP, OPEN, setTo, withoutMarks } from "./cells.js";

export class Lesson {
  index = 0;
  isDone = false;
  /** More was asked for after this step's last stage. */
  isExhausted = false;
  /** A hard step was asked for, and the puzzle needs none. */
  isRoutine = false;
  /** A cell that the player has changed, though the hint did not ask for it. @type {Cell | undefined} */
  stray;

  /** @param {Step[]} steps @param {Play} asked The position that they start from. @param {"nudge" | "move"} depth */
  constructor(steps, asked, depth) {
    this.steps = steps;
    this.asked = asked;
    /** The board at the start of this step. */
    this.base = asked.cells;
    this.stageIndex = this.#first(depth);
  }

  get step() {
    return this.steps[this.index];
  }

  get stage() {
    return this.step.stages[this.stageIndex];
  }

  /** The last stage is the one that says what to do. */
  get showsMove() {
    return this.stageIndex === this.step.stages.length - 1;
  }

  /** @returns {Setting[]} */
  get move() {
    const { lamps, crosses, clear } = this.step;
    return [...setTo(clear, OPEN), ...setTo(lamps, LAMP), ...setTo(crosses, CROSS)];
  }

  deepen() {
    if (this.showsMove) this.isExhausted = true;
    else this.stageIndex++;
  }

  /** Whether this is a what-if, past its first sentence. */
  get canStepBack() {
    return !this.isDone && this.step.stages[this.stageIndex - 1]?.depth === "move";
  }

  stepBack() {
    if (!this.canStepBack) return;
    this.stageIndex--;
    this.isExhausted = false;
  }

  /** The part of the move that has been told, and not yet made. @param {Cells} cells */
  toDo(cells) {
    return this.showsMove ? this.move.filter(([cell, value]) => at(cells, cell) !== value) : [];
  }

  /** What the hint has told the player to put in a cell, if anything. @param {Cell} cell */
  toldFor(cell) {
    return this.showsMove ? this.move.find(([each]) => isSame(each, cell))?.[1] : undefined;
  }

  /**
   * Keeps up with the board. Gives false once the player has gone their own way: one stray mark may be a slip.
   * @param {Cells} cells @returns {boolean}
   */
  follow(cells) {
    const { move } = this;
    const isOnlyMarked = areEqual(withoutMarks(cells), withoutMarks(this.base));
    const strays = differences(changed(this.base, move), changed(cells, move));
    if (this.isDone || !isOnlyMarked || strays.length > 1) return false;
    this.stray = strays[0]?.[0];
    if (!areEqual(cells, changed(cells, move))) return true;
    if (this.index + 1 < this.steps.length) {
      this.index++;
      this.base = changed(this.base, move);
      this.isExhausted = false;
      this.stageIndex = this.#first("move");
      return this.follow(cells); // the stray mark may be this step's move
    }
    this.isDone = true;
    this.stageIndex = this.step.stages.length - 1;
    return true;
  }

  /** A step may have no stage but its move. @param {string} depth */
  #first(depth) {
    const index = this.step.stages.findIndex((stage) => stage.depth === depth);
    return Math.max(index, 0);
  }
}
