// What the player has asked to see on one board. The engine draws it flat, and again when the marks change.

/** @import { Cells, FoundBoard, Play, Point, Setting, Sheet } from "../types.js" */
import * as ask from "../ask.js";
import { sentenceFor } from "../failure.js";
import { areEqual, at, changed, differences } from "../model/cells.js";
import { Game, newGame } from "../model/game.js";
import { tell } from "../notices.js";

const DEPTHS = ["nudge", "idea", "move"];

/**
 * @typedef {object} Overlay
 * @property {string[]} sentences
 * @property {Setting[]} move  What a hint has told the player to mark.
 * @property {{canvas: HTMLCanvasElement, cell: number, margin: number, inked: Point[]}} sheet
 */

export class Help {
  /** @type {"hint" | "check" | "solve" | null} */
  command = null;
  /** @type {Overlay | null} */
  overlay = null;
  /** How many times a hint has been asked for. The first three tell one step by degrees, and each later one the next. */
  #hints = 0;
  /** What the command was asked about. @type {Play | null} */
  #position = null;

  /** What the next hint will give. */
  get nextHint() {
    if (!this.#hints) return "nudge";
    return this.#hints < DEPTHS.length && this.command ? "more" : "step";
  }

  /** @param {FoundBoard} found */
  hint(found) {
    // Steps are counted from the marks as they are now.
    const hasMoved = this.#position && !areEqual(this.#position.cells, positionOf(found).cells);
    this.#hints = hasMoved ? Math.min(this.#hints + 1, DEPTHS.length) : this.#hints + 1;
    this.#ask("hint", found);
  }

  /** @param {"check" | "solve"} command @param {FoundBoard} found */
  toggle(command, found) {
    const wasOn = this.command === command;
    this.clear();
    if (!wasOn) this.#ask(command, found);
  }

  clear() {
    this.command = this.overlay = this.#position = null;
    this.#hints = 0;
  }

  /** A check and a solution keep up with the paper. A hint stays while its move is being made. @param {FoundBoard} found */
  follow(found) {
    const before = this.#position;
    const now = positionOf(found);
    if (!this.command || !before || JSON.stringify(before) === JSON.stringify(now)) return;
    if (this.command !== "hint") {
      this.overlay = null;
      this.#ask(this.command, found);
    } else if (!areEqual(before.cells, now.cells) && !isUnderWay(this.overlay?.move ?? [], before.cells, now.cells)) {
      const wantsSteps = this.#hints >= DEPTHS.length;
      this.clear();
      if (wantsSteps) this.#hints = DEPTHS.length - 1;
    }
  }

  /** @param {"hint" | "check" | "solve"} command @param {FoundBoard} found */
  async #ask(command, found) {
    const position = positionOf(found);
    this.command = command;
    this.#position = position;
    const depth = DEPTHS[Math.min(this.#hints, DEPTHS.length) - 1];
    const steps = Math.max(1, this.#hints - DEPTHS.length + 1);
    try {
      const { sheet, sentences, move } = await ask.call("overlay", { ...position, command, depth, steps });
      const overlay = { sentences, move, sheet: await unpacked(sheet, found.rows[0].length) };
      if (this.#position === position) this.overlay = overlay;
    } catch (error) {
      if (this.#position === position) this.clear();
      tell(sentenceFor(error));
    }
  }
}

/** @param {FoundBoard} found */
const positionOf = (found) => new Game(newGame("", "", found)).position;

/** Whether some of the move has been made, and nothing else. @param {Setting[]} move @param {Cells} before @param {Cells} now */
function isUnderWay(move, before, now) {
  const made = changed(before, move);
  return !areEqual(now, made) && differences(before, now).every(([cell, value]) => at(made, cell) === value);
}

/** @param {Sheet} sheet @param {number} columns */
async function unpacked({ pixels, cell, margin, inked }, columns) {
  const packed = Uint8Array.from(atob(pixels), (character) => character.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8ClampedArray(await new Response(stream).arrayBuffer());
  const image = new ImageData(bytes, (columns + 2 * margin) * cell);
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return { canvas, cell, margin, inked };
}
