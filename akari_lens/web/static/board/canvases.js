// What is drawn on a canvas: the picture laid flat, one cell close up, and a plain board.

/** @import { Cell, Cells, Point, Preview } from "../types.js" */
import { clamp, h } from "../dom.js";
import { BLOCK, entries, isOpen, LAMP } from "../model/cells.js";
import { survey } from "../model/light.js";

const LONGEST_SIDE = 1800; // pixels
const THUMBNAIL = 156; // pixels
const [PAPER, INK, LINE, GOLD, LIT, DIM] = ["#fffdfa", "#1e2026", "#a8aaaf", "#e89400", "#ffe68a", "#dcdad3"];

/** @typedef {{image: ImageBitmap, width: number, height: number}} Photo  The size is the one that nodes count in. */

/** @param {Preview} preview @returns {Promise<Photo>} */
export async function decoded({ blob, width, height }) {
  return { image: await createImageBitmap(blob), width, height };
}

/** Cell by cell, so that bent paper comes out flat. @param {HTMLCanvasElement} canvas @param {Photo} photo @param {Point[][]} nodes */
export function drawFlat(canvas, photo, nodes) {
  const [rows, columns] = [nodes.length - 1, nodes[0].length - 1];
  const size = cellSize(rows, columns, 160);
  const pen = penOf(canvas, columns * size, rows * size);
  for (let r = 0; r < rows; r++) {
    for (let c = 0; c < columns; c++) {
      pen.save();
      pen.beginPath();
      pen.rect(c * size, r * size, size, size);
      pen.clip();
      drawCell(pen, photo, nodes, [r, c], new DOMMatrix().scale(size).translate(c, r));
      pen.restore();
    }
  }
}

/** @param {Photo} photo @param {Point[][]} nodes @param {Cell} cell @param {number} size In pixels. @param {number} margin In cells. */
export function closeUp(photo, nodes, cell, size, margin) {
  const [canvas, side] = [h("canvas"), (1 + 2 * margin) * size];
  drawCell(penOf(canvas, side, side), photo, nodes, cell, new DOMMatrix().scale(size).translate(margin, margin));
  return canvas;
}

/** @param {CanvasRenderingContext2D} pen @param {Photo} photo @param {Point[][]} nodes @param {Cell} cell @param {DOMMatrix} fromUnitSquare */
function drawCell(pen, { image, width, height }, nodes, [r, c], fromUnitSquare) {
  const [a, b, d, e] = [nodes[r][c], nodes[r][c + 1], nodes[r + 1][c], nodes[r + 1][c + 1]];
  const across = [0, 1].map((axis) => (b[axis] - a[axis] + e[axis] - d[axis]) / 2);
  const down = [0, 1].map((axis) => (d[axis] - a[axis] + e[axis] - b[axis]) / 2);
  // Nodes count from the middle of the first pixel, and a canvas from its corner.
  const middle = [0, 1].map((axis) => (a[axis] + b[axis] + d[axis] + e[axis]) / 4 + 0.5);
  const toPicture = new DOMMatrix([...across, ...down, ...middle]).translate(-0.5, -0.5);
  pen.setTransform(fromUnitSquare.multiply(toPicture.inverse()));
  pen.drawImage(image, 0, 0, width, height);
}

/** The bare puzzle in a margin of some cells, and its nodes there. @param {Cells} cells @param {number} largestCell @param {number} margin */
export function plainBoard(cells, largestCell, margin) {
  const [rows, columns] = [cells.length, cells[0].length];
  const size = cellSize(rows, columns, largestCell);
  const canvas = h("canvas", { "aria-hidden": "true" });
  const pen = penOf(canvas, (columns + 2 * margin) * size, (rows + 2 * margin) * size);
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.translate(margin * size, margin * size);
  Object.assign(pen, { font: `600 ${0.66 * size}px sans-serif`, textAlign: "center", textBaseline: "middle" });
  for (const [[r, c], value] of entries(cells)) {
    const [x, y] = [c * size, r * size];
    Object.assign(pen, { fillStyle: isOpen(value) ? PAPER : INK, strokeStyle: LINE });
    pen.fillRect(x, y, size, size);
    pen.strokeRect(x, y, size, size);
    pen.fillStyle = PAPER;
    if (value !== BLOCK && !isOpen(value)) pen.fillText(value, x + size / 2, y + 0.55 * size);
  }
  Object.assign(pen, { strokeStyle: INK, lineWidth: Math.max(1, size / 20) });
  pen.strokeRect(0, 0, columns * size, rows * size);
  const lines = (/** @type {number} */ count) =>
    Array.from({ length: count + 1 }, (_, at) => (at + margin) * size - 0.5);
  return { canvas, nodes: lines(rows).map((y) => lines(columns).map((x) => /** @type {Point} */ ([x, y]))) };
}

/** Its blocks, its light and its lamps. Digits would be too small to read. @param {Cells} cells */
export function thumbnail(cells) {
  const [rows, columns] = [cells.length, cells[0].length];
  const size = Math.ceil(THUMBNAIL / Math.max(rows, columns));
  const canvas = h("canvas", { class: "thumbnail", "aria-hidden": "true" });
  const pen = penOf(canvas, columns * size, rows * size);
  const { lightings } = survey(cells);
  for (const [[r, c], value] of entries(cells)) {
    const floor = lightings[r][c].isLit ? LIT : DIM;
    pen.fillStyle = isOpen(value) ? floor : INK;
    pen.fillRect(c * size, r * size, size, size);
    if (value !== LAMP) continue;
    pen.fillStyle = GOLD;
    pen.beginPath();
    pen.arc((c + 0.5) * size, (r + 0.5) * size, 0.36 * size, 0, 2 * Math.PI);
    pen.fill();
  }
  return canvas;
}

/** @param {number} rows @param {number} columns @param {number} largest */
function cellSize(rows, columns, largest) {
  return clamp(Math.floor(LONGEST_SIDE / Math.max(rows, columns)), 1, largest);
}

/** @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
function penOf(canvas, width, height) {
  return /** @type {CanvasRenderingContext2D} */ (Object.assign(canvas, { width, height }).getContext("2d"));
}
