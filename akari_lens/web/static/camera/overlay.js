// What the player has asked to see on a board. The engine draws it flat, once.

/** @import { FoundBoard, Point } from "../types.js" */
import * as ask from "../ask.js";
import { Game, newGame } from "../model/game.js";

export const DEPTHS = ["nudge", "idea", "move"];

/**
 * @typedef {object} Overlay
 * @property {FoundBoard} found  As it stood when this was drawn.
 * @property {number} hints  How many times a hint has been asked for; 0 for the solution.
 * @property {string[]} sentences
 * @property {{canvas: HTMLCanvasElement, cell: number, margin: number, inked: Point[]}} sheet
 */

/**
 * The first three hints tell one step by degrees. Each after those is the next step.
 * @param {FoundBoard} found @param {number} hints @returns {Promise<Overlay>}
 */
export async function overlayFor(found, hints) {
  const depth = DEPTHS[Math.min(hints, DEPTHS.length) - 1];
  const asked = hints
    ? { command: "hint", depth, steps: Math.max(1, hints - DEPTHS.length + 1) }
    : { command: "solve" };
  const { sheet, sentences } = await ask.call("overlay", { ...new Game(newGame("", "", found)).position, ...asked });
  const width = (found.rows[0].length + 2 * sheet.margin) * sheet.cell;
  const image = new ImageData(await inflated(sheet.pixels), width);
  const canvas = Object.assign(document.createElement("canvas"), { width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  const { cell, margin, inked } = sheet;
  return { found, hints, sentences, sheet: { canvas, cell, margin, inked } };
}

/** @param {string} base64 */
async function inflated(base64) {
  const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8ClampedArray(await new Response(stream).arrayBuffer());
}
