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
  /** How much of its step the hint tells, of DEPTHS. @type {string | undefined} */
  #depth;
  /** Which step that is, counted from the marks that it was asked about. */
  #steps = 1;
  /** Once a move has been told, each later hint gives its move at once. */
  #wantsMoves = false;
  /** What the command was asked about. @type {Play | null} */
  #position = null;

  /** What the next hint will give. */
  get nextHint() {
    if (this.#wantsMoves) return "step";
    return this.#depth ? "more" : "nudge";
  }

  /** @param {FoundBoard} found */
  hint(found) {
    const hasMoved = this.#position && !areEqual(this.#position.cells, positionOf(found).cells);
    this.#steps = this.#depth === "move" && !hasMoved ? this.#steps + 1 : 1;
    this.#depth = this.#wantsMoves ? "move" : DEPTHS[DEPTHS.indexOf(this.#depth ?? "") + 1];
    this.#wantsMoves = this.#depth === "move";
    this.#ask("hint", found);
  }

  /** @param {"check" | "solve"} command @param {FoundBoard} found */
  toggle(command, found) {
    const wasOn = this.command === command;
    this.clear();
    if (!wasOn) this.#ask(command, found);
  }

  clear() {
    this.#putAway();
    this.#wantsMoves = false;
  }

  #putAway() {
    this.command = this.overlay = this.#position = null;
    this.#depth = undefined;
    this.#steps = 1;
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
      this.#putAway();
    }
  }

  /** @param {"hint" | "check" | "solve"} command @param {FoundBoard} found */
  async #ask(command, found) {
    const position = positionOf(found);
    this.command = command;
    this.#position = position;
    const request = { ...position, command, depth: this.#depth, steps: this.#steps };
    try {
      const { sheet, sentences, move } = await ask.call("overlay", request);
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
