// How far the player has followed the engine's hints: which step, and which of its stages. It marks nothing itself.

/** @import { Cell, Cells, Play, Setting, Step } from "../types.js" */
import { areEqual, at, CROSS, changed, differences, isSame, LAMP, OPEN, setTo, withoutMarks } from "./cells.js";
import { survey } from "./light.js";

export class Lesson {
  index = 0;
  /** More was asked for after this step's last stage. */
  isExhausted = false;
  /** A hard step was asked for, and the puzzle needs none. */
  isRoutine = false;
  /** A cell that the player has marked, though the hint did not ask for it. @type {Cell | undefined} */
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

  /** The last stage is the one that says all that is to be done. */
  get showsMove() {
    return this.stageIndex === this.step.stages.length - 1;
  }

  /** @returns {Setting[]} */
  get move() {
    const { lamps, crosses, clear } = this.step;
    return [...setTo(clear, OPEN), ...setTo(lamps, LAMP), ...setTo(crosses, CROSS)];
  }

  /** The part of the move that this stage tells. */
  get told() {
    const { target = [], wrong = [] } = this.stage.lit;
    return this.move.filter(([cell]) => [...target, ...wrong].some((each) => isSame(each, cell)));
  }

  /** The move, and the stray mark taken away if the two would break a rule. @param {Cells} cells @returns {Setting[]} */
  safeMove(cells) {
    const { lightings } = survey(changed(cells, this.move));
    const clashes = this.step.lamps.length && lightings.flat().some((each) => each.clashes || each.clue === "overfull");
    return clashes && this.stray ? [...this.move, [this.stray, OPEN]] : this.move;
  }

  deepen() {
    if (this.showsMove) this.isExhausted = true;
    else this.stageIndex++;
  }

  stepBack() {
    this.stageIndex = Math.max(this.stageIndex - 1, 0);
    this.isExhausted = false;
  }

  /**
   * Keeps up with the board. Gives false once the last move is made, a mark that the hint rests on has gone, or the
   * player has gone their own way: one stray mark may be a slip.
   * @param {Cells} cells @returns {boolean}
   */
  follow(cells) {
    const { move, base } = this;
    if (!areEqual(withoutMarks(cells), withoutMarks(base))) return false;
    const strays = differences(changed(base, move), changed(cells, move));
    if (strays.length > 1 || strays.some(([cell]) => at(base, cell) !== OPEN)) return false;
    this.stray = strays[0]?.[0];
    if (!areEqual(cells, changed(cells, move))) return true;
    if (this.index + 1 === this.steps.length) return false;
    this.index++;
    this.base = changed(base, move);
    this.isExhausted = false;
    this.stageIndex = this.#first("move");
    return this.follow(cells); // the stray mark may be this step's move
  }

  /** A step may have no stage but its move. @param {string} depth */
  #first(depth) {
    const index = this.step.stages.findIndex((stage) => stage.depth === depth);
    return Math.max(index, 0);
  }
}
