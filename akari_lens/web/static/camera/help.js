// What the player has asked to see on one board: a hint, a check or the solution.

/** @import { Cells, FoundBoard, Play, Point, Setting, Sheet, Stage } from "../types.js" */
import * as ask from "../ask.js";
import { sentenceFor } from "../failure.js";
import { _ } from "../language.js";
import { areEqual, at, CROSS, changed, differences, LAMP, OPEN, setTo } from "../model/cells.js";
import { Game, newGame } from "../model/game.js";
import { tell } from "../notices.js";
import { inflated } from "../packing.js";

/**
 * @typedef {object} Overlay  One sentence, and what is painted with it.
 * @property {Stage | string} sentence
 * @property {Partial<Pick<Stage, "lit" | "rooms" | "rays">>} [pointed]
 * @property {boolean} [isLast]  Whether a hint can go no further until the marks change.
 * @property {Setting[]} [told]  The marks that a hint has given so far.
 * @property {{canvas: HTMLCanvasElement, cell: number, margin: number, inked: Point[]}} [sheet]
 */

export class Help {
  /** @type {"hint" | "check" | "solve" | null} */
  command = null;
  /** @type {Overlay[]} */
  #overlays = [];
  #index = 0;
  /** How many steps of a hint they tell. */
  #steps = 0;
  /** What the command was asked about. @type {Play | null} */
  #position = null;
  #isWaiting = false;

  /** @returns {Overlay | undefined} */
  get overlay() {
    return this.#overlays[this.#index];
  }

  get canGoBack() {
    return this.#index > 0;
  }

  /** Its first sentence, or its next. After a step's last comes the step that follows from it. @param {FoundBoard} found */
  hint(found) {
    if (this.command !== "hint") this.clear();
    if (this.#index + 1 < this.#overlays.length) this.#index++;
    else if (!this.#isWaiting) this.#ask("hint", this.#position ?? positionOf(found));
  }

  back() {
    if (this.canGoBack) this.#index--;
  }

  /** @param {"check" | "solve"} command @param {FoundBoard} found */
  toggle(command, found) {
    const wasOn = this.command === command;
    this.clear();
    if (!wasOn) this.#ask(command, positionOf(found));
  }

  clear() {
    this.command = this.#position = null;
    this.#overlays = [];
    this.#index = this.#steps = 0;
    this.#isWaiting = false;
  }

  /** A check and a solution keep up with the paper. A hint stays while its move is being made. @param {FoundBoard} found */
  follow(found) {
    const { command } = this;
    const before = this.#position;
    const now = positionOf(found);
    if (!command || !before || JSON.stringify(before) === JSON.stringify(now)) return;
    if (command === "hint" && !hasMovedOn(this.#overlays.at(-1)?.told ?? [], before.cells, now.cells)) return;
    this.clear();
    if (command !== "hint") this.#ask(command, now);
  }

  /** @param {"hint" | "check" | "solve"} command @param {Play} position */
  async #ask(command, position) {
    this.command = command;
    this.#position = position;
    this.#isWaiting = true;
    try {
      const fresh = await { hint: hinted, check: checked, solve: solved }[command](position, this.#steps);
      if (this.#position !== position) return;
      this.#isWaiting = false;
      if (!fresh.length) return void Object.assign(this.#overlays[this.#overlays.length - 1], { isLast: true });
      this.#index = this.#overlays.length;
      this.#overlays.push(...fresh);
      this.#steps++;
    } catch (error) {
      if (this.#position === position) this.clear();
      tell(sentenceFor(error));
    }
  }
}

/** The sentences of the step that comes after so many. @param {Play} position @param {number} count @returns {Promise<Overlay[]>} */
async function hinted(position, count) {
  const { steps, summary } = await ask.call("hint", { ...position, steps: count + 1 });
  if (!steps[count]) return count ? [] : [{ sentence: summary, isLast: true }];
  const moves = steps.map(({ clear, lamps, crosses }) => [
    ...setTo(clear, OPEN),
    ...setTo(lamps, LAMP),
    ...setTo(crosses, CROSS),
  ]);
  const hasReminded = steps.slice(0, count).some(({ stages }) => stages.some((stage) => stage.is_reminder));
  // One who has been told a move, and asks on, wants no nudge.
  const stages = steps[count].stages.filter(
    (stage) => !(count && stage.depth !== "move") && !(hasReminded && stage.is_reminder),
  );
  return stages.map((stage) => ({
    sentence: stage,
    pointed: stage,
    isLast: stage === stages.at(-1) && steps[count].clear.length > 0,
    told: moves.slice(0, stage === stages.at(-1) ? count + 1 : count).flat(),
  }));
}

/** @param {Play} position @returns {Promise<Overlay[]>} */
async function checked(position) {
  const { summary, brief, mistakes, overlooked } = await ask.call("check", position);
  const lit = { wrong: mistakes.map(({ cell }) => cell), reason: overlooked };
  return [{ sentence: brief || summary, pointed: { lit } }];
}

/** @param {Play} position @returns {Promise<Overlay[]>} */
async function solved(position) {
  const { sheet } = await ask.call("overlay", { ...position, command: "solve" });
  return [{ sentence: _("These lamps solve the puzzle."), sheet: await unpacked(sheet, position.cells[0].length) }];
}

/** @param {FoundBoard} found */
const positionOf = (found) => new Game(newGame("", "", found)).position;

/** Whether the whole move has been made, or anything else has. @param {Setting[]} move @param {Cells} before @param {Cells} now */
function hasMovedOn(move, before, now) {
  if (areEqual(before, now)) return false;
  const made = changed(before, move);
  return areEqual(now, made) || differences(before, now).some(([cell, value]) => at(made, cell) !== value);
}

/** @param {Sheet} sheet @param {number} columns */
async function unpacked({ pixels, cell, margin, inked }, columns) {
  const image = new ImageData(await inflated(pixels), (columns + 2 * margin) * cell);
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return { canvas, cell, margin, inked };
}
