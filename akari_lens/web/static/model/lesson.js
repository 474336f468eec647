// How far the player has followed the engine's hints: which step, and which of its stages. It marks nothing itself.

/** @import { Cell, Cells, Play, Setting, Step } from "../types.js" */
import { areEqual, at, CROSS, changed, isOpen, isSame, LAMP, OPEN, setTo } from "./cells.js";

export class Lesson {
  index = 0;
  isDone = false;
  /** More was asked for after this step's last stage. */
  isExhausted = false;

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

  /** The part of the move that has been told, and not yet made. @param {Cells} cells */
  toDo(cells) {
    return this.showsMove ? this.move.filter(([cell, value]) => at(cells, cell) !== value) : [];
  }

  /** What the hint has told the player to put in a cell, if anything. @param {Cell} cell */
  toldFor(cell) {
    return this.showsMove ? this.move.find(([each]) => isSame(each, cell))?.[1] : undefined;
  }

  /** Keeps up with the board. Gives false once its sentences may no longer be true. @param {Cells} cells */
  follow(cells) {
    const { move } = this;
    const isOnlyMarked = move.every(([cell]) => isOpen(at(cells, cell)));
    if (this.isDone || !isOnlyMarked || !areEqual(changed(cells, move), changed(this.base, move))) return false;
    if (!areEqual(cells, changed(cells, move))) return true;
    if (this.index + 1 < this.steps.length) {
      this.index++;
      this.base = cells;
      this.isExhausted = false;
      this.stageIndex = this.#first("move");
    } else {
      this.isDone = true;
      this.stageIndex = this.step.stages.length - 1;
    }
    return true;
  }

  /** A step may have no stage but its move. @param {string} depth */
  #first(depth) {
    const index = this.step.stages.findIndex((stage) => stage.depth === depth);
    return Math.max(index, 0);
  }
}
