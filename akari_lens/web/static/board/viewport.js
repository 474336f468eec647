// Where the board lies in its window, and how large its cells are. It is arithmetic alone, in the window's pixels.

/** @import { Cell, Point } from "../types.js" */
import { clamp } from "../dom.js";

export const RULER = 16; // the strip of row or column numbers
const EDGE = 12; // kept free on the other two sides
const LARGEST_FITTED = 96;
const LARGEST_ZOOMED = 72;
export const EASY_TO_TAP = 32;

export class Viewport {
  x = RULER;
  y = RULER;
  cell = 0;
  width = 0;
  height = 0;
  /** Of that height, what the panel may cover. A zoomed board runs on there, but nothing is brought into view there. */
  reserved = 0;

  /** @param {number} rows @param {number} columns */
  constructor(rows, columns) {
    this.rows = rows;
    this.columns = columns;
  }

  /** The size of cell at which all of the board shows. */
  get fitted() {
    const [across, down] = this.#room;
    return clamp(Math.floor(Math.min(across / this.columns, down / this.rows)), 1, LARGEST_FITTED);
  }

  get largest() {
    return Math.max(LARGEST_ZOOMED, this.fitted);
  }

  /** @returns {Point} */
  get middle() {
    return [(this.width + RULER - EDGE) / 2, (this.height - this.reserved + RULER - EDGE) / 2];
  }

  /** @param {number} width @param {number} height */
  resize(width, height, reserved = 0) {
    const wasZoomed = this.cell > this.fitted;
    Object.assign(this, { width, height, reserved });
    this.cell = wasZoomed ? clamp(this.cell, this.fitted, this.largest) : this.fitted;
    this.pan(0, 0);
  }

  /** @param {number} across @param {number} down */
  pan(across, down) {
    const [width, height] = this.#room;
    this.x = inRoom(this.x + across, this.columns * this.cell, width);
    this.y = inRoom(this.y + down, this.rows * this.cell, height);
  }

  /** What is under the point stays there. @param {number} cell @param {Point} point */
  zoomTo(cell, [x, y] = this.middle) {
    const size = clamp(cell, this.fitted, this.largest);
    this.x = x - ((x - this.x) * size) / this.cell;
    this.y = y - ((y - this.y) * size) / this.cell;
    this.cell = size;
    this.pan(0, 0);
  }

  /** Null off the board, and under a ruler. @param {Point} point @returns {Cell | null} */
  cellAt([x, y]) {
    const [r, c] = [Math.floor((y - this.y) / this.cell), Math.floor((x - this.x) / this.cell)];
    const isInWindow = x >= RULER && y >= RULER && x <= this.width && y <= this.height;
    return isInWindow && r >= 0 && c >= 0 && r < this.rows && c < this.columns ? [r, c] : null;
  }

  /** Moves only if one of the cells is out of view, or they are too small to tap. @param {Cell[]} cells */
  reveal(cells, mayZoomIn = true) {
    if (!cells.length) return;
    const [rows, columns] = [cells.map(([r]) => r), cells.map(([, c]) => c)];
    const [top, left] = [Math.min(...rows), Math.min(...columns)];
    const [bottom, right] = [Math.max(...rows) + 1, Math.max(...columns) + 1];
    const [across, down] = this.#room;
    const roomFor = Math.floor(Math.min(across / (right - left), down / (bottom - top)));
    const isTiny = mayZoomIn && this.cell < 0.75 * EASY_TO_TAP;
    const size = clamp(Math.min(isTiny ? EASY_TO_TAP : this.cell, roomFor), this.fitted, this.largest);
    const shows = (/** @type {number} */ from, /** @type {number} */ to, /** @type {number} */ room) =>
      from >= RULER - 1 && to <= RULER + room + EDGE;
    const isInView =
      shows(this.x + left * size, this.x + right * size, across) &&
      shows(this.y + top * size, this.y + bottom * size, down);
    if (size === this.cell && isInView) return;
    this.cell = size;
    this.x = this.middle[0] - ((left + right) / 2) * size;
    this.y = this.middle[1] - ((top + bottom) / 2) * size;
    this.pan(0, 0);
  }

  get #room() {
    return [this.width - RULER - EDGE, this.height - this.reserved - RULER - EDGE];
  }
}

/** A board that fits is centred, and one that does not leaves no gap. @param {number} at @param {number} length @param {number} room */
function inRoom(at, length, room) {
  return length <= room ? RULER + Math.floor((room - length) / 2) : clamp(at, RULER + room - length, RULER);
}
