// A board cut out of a frame and laid flat, so that two frames can be compared whatever the camera's pose.

import { greyAt } from "./frame.js";

/** @typedef {import("./homography.js").Point} Point */
/** @typedef {{ left: number, top: number, width: number, height: number }} Window in cells of the board */

const FLAT = 4; // the variance, in grey levels squared, of a patch that shows nothing

export class Rectified {
  /**
   * @param {import("./frame.js").Frame} frame
   * @param {import("./mesh.js").Mesh} mesh
   * @param {number} cell its pixels to a cell's side
   * @param {number} margin cells that it takes in around the board
   */
  constructor(frame, mesh, cell, margin) {
    const [rows, columns] = [mesh.rows + 2 * margin, mesh.columns + 2 * margin];
    this.cell = cell;
    this.margin = margin;
    this.width = columns * cell;
    this.grey = new Float32Array(this.width * rows * cell);
    const level = frame.levelFor(mesh.pitch / cell);
    /** @param {number} y */
    const nodesOf = (y) => Array.from({ length: columns + 1 }, (_, x) => mesh.at([x - margin, y - margin]));
    let upper = nodesOf(0);
    for (let row = 0; row < rows; row++) {
      const lower = nodesOf(row + 1);
      for (let y = 0; y < cell; y++) this.#sampleLine(level, row * cell + y, upper, lower, (y + 0.5) / cell);
      upper = lower;
    }
  }

  /**
   * @param {import("./frame.js").Level} level
   * @param {number} line of this rectified grid's pixels
   * @param {Point[]} upper the nodes above it
   * @param {Point[]} lower and those below
   * @param {number} down how far it lies between them
   */
  #sampleLine(level, line, upper, lower, down) {
    const xs = upper.map((node, i) => node[0] + (lower[i][0] - node[0]) * down);
    const ys = upper.map((node, i) => node[1] + (lower[i][1] - node[1]) * down);
    let at = line * this.width;
    for (let i = 0; i + 1 < xs.length; i++) {
      for (let x = 0; x < this.cell; x++) {
        const across = (x + 0.5) / this.cell;
        this.grey[at++] = greyAt(level, xs[i] + (xs[i + 1] - xs[i]) * across, ys[i] + (ys[i + 1] - ys[i]) * across);
      }
    }
  }

  /**
   * A window's pixels, with a mean of 0 and a length of 1, ready to be found in another rectified grid.
   * @param {Window} window
   */
  patch(window) {
    const [width, height, start] = [window.width * this.cell, window.height * this.cell, this.#indexOf(window)];
    const values = new Float32Array(width * height).map(
      (_, i) => this.grey[start + ((i / width) | 0) * this.width + (i % width)],
    );
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    const length = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2 + FLAT, 0));
    return { window, width, height, values: values.map((value) => (value - mean) / length) };
  }

  /**
   * Where a patch of another rectified grid fits best: its shift in cells, and its correlation there.
   * @param {ReturnType<Rectified["patch"]>} patch
   * @param {number} reach pixels that it may have moved, each way
   * @returns {{ shift: Point, likeness: number }}
   */
  find(patch, reach) {
    const [side, start] = [2 * reach + 1, this.#indexOf(patch.window) - reach * this.width - reach];
    const scores = new Float32Array(side * side);
    let best = 0;
    for (let i = 0; i < scores.length; i++) {
      scores[i] = this.#correlation(patch, start + ((i / side) | 0) * this.width + (i % side));
      if (scores[i] > scores[best]) best = i;
    }
    const [x, y] = [best % side, (best / side) | 0];
    const across = x > 0 && x < side - 1 ? summit(scores[best - 1], scores[best], scores[best + 1]) : 0;
    const down = y > 0 && y < side - 1 ? summit(scores[best - side], scores[best], scores[best + side]) : 0;
    return { shift: [(x + across - reach) / this.cell, (y + down - reach) / this.cell], likeness: scores[best] };
  }

  /**
   * A cell's mean grey, without its rim.
   * @param {number} left
   * @param {number} top
   */
  shade(left, top) {
    const start = this.#indexOf({ left, top });
    let sum = 0;
    for (let y = 1; y < this.cell - 1; y++) {
      for (let x = 1; x < this.cell - 1; x++) sum += this.grey[start + y * this.width + x];
    }
    return sum / (this.cell - 2) ** 2;
  }

  /**
   * @param {ReturnType<Rectified["patch"]>} patch
   * @param {number} start
   */
  #correlation({ values, width, height }, start) {
    const { grey } = this;
    let product = 0;
    let sum = 0;
    let squares = 0;
    for (let y = 0, i = 0; y < height; y++) {
      for (let at = start + y * this.width, end = at + width; at < end; at++) {
        const value = grey[at];
        product += value * values[i++];
        sum += value;
        squares += value * value;
      }
    }
    return product / Math.sqrt(squares - (sum * sum) / values.length + FLAT * values.length);
  }

  /** @param {{ left: number, top: number }} place */
  #indexOf({ left, top }) {
    return Math.round((top + this.margin) * this.cell) * this.width + Math.round((left + this.margin) * this.cell);
  }
}

/**
 * Where the parabola through three evenly spaced values peaks, from the middle one.
 * @type {(before: number, middle: number, after: number) => number}
 */
const summit = (before, middle, after) => (after - before) / (2 * Math.max(2 * middle - before - after, 1e-6));
