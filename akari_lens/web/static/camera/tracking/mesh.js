// Where a board lies in a frame: a homography for the page, and at each node a small bend, since paper is not flat.
// A place is a point of the board, in cells from its top left corner.

import { fitted, inverse, project } from "./homography.js";

/** @typedef {import("./homography.js").Point} Point */
/** @typedef {import("./homography.js").Match} Match */

const STRAY = 0.12; // cells by which a match may differ from the rest before it counts for half
const INERTIA = 0.05; // the weight that holds each corner in place, for when little of the board is seen
const STIFFNESS = 0.5; // the weight that holds the paper to the shape that it had

export class Mesh {
  /**
   * @param {number[]} homography from bent places to pixels
   * @param {Point[][]} bends for each node, in cells
   */
  constructor(homography, bends) {
    this.homography = homography;
    this.bends = bends;
    this.rows = bends.length - 1;
    this.columns = bends[0].length - 1;
  }

  /** @param {Point[][]} nodes in pixels, row by row */
  static through(nodes) {
    const homography = fitted(nodes.flatMap((row, y) => row.map((to, x) => ({ from: [x, y], to, weight: 1 }))));
    const back = inverse(homography);
    return new Mesh(
      homography,
      nodes.map((row, y) => row.map((node, x) => minus(project(back, node), [x, y]))),
    );
  }

  /** @returns {Point[]} the places of its corners */
  get corners() {
    return [
      [0, 0],
      [this.columns, 0],
      [this.columns, this.rows],
      [0, this.rows],
    ];
  }

  get middle() {
    return this.at([this.columns / 2, this.rows / 2]);
  }

  /** A cell's size in pixels, at the middle. */
  get pitch() {
    const [across, down] = [
      this.at([this.columns / 2 + 1, this.rows / 2]),
      this.at([this.columns / 2, this.rows / 2 + 1]),
    ];
    return Math.min(distance(across, this.middle), distance(down, this.middle));
  }

  /** @param {Point} place which may lie beyond the board */
  at(place) {
    return project(this.homography, this.#bent(place));
  }

  /** @param {Point} point in pixels */
  holds(point) {
    const [x, y] = project(inverse(this.homography), point);
    return x > 0 && y > 0 && x < this.columns && y < this.rows;
  }

  /**
   * Whether each of its corners is this near to the other's.
   * @param {number} cells
   * @param {Mesh} other
   */
  isWithin(cells, other) {
    return this.corners.every((corner) => distance(this.at(corner), other.at(corner)) < cells * this.pitch);
  }

  /** @param {Point} shift in cells */
  shifted(shift) {
    const matches = this.corners.map((from) => ({ from, to: project(this.homography, plus(from, shift)), weight: 1 }));
    return new Mesh(fitted(matches), this.bends);
  }

  /**
   * Bent a little more as another is.
   * @param {Mesh} other
   * @param {number} share
   */
  relaxedTowards(other, share) {
    return new Mesh(
      this.homography,
      this.bends.map((row, y) => row.map((bend, x) => between(bend, other.bends[y][x], share))),
    );
  }

  /**
   * Moved and bent to follow some places, each seen a little way from where it was expected.
   * @param {Match[]} matches from place to place
   * @param {number} reach cells over which the paper bends as one
   */
  following(matches, reach) {
    const inPixels = matches.map(({ from, to, weight }) => ({ from: this.#bent(from), to: this.at(to), weight }));
    const anchors = this.corners.map((from) => ({ from, to: project(this.homography, from), weight: INERTIA }));
    let [homography, trusted] = [this.homography, inPixels];
    let misses = inPixels.map(() => /** @type {Point} */ ([0, 0]));
    for (let round = 0; round < 3; round++) {
      homography = fitted([...trusted, ...anchors]);
      const back = inverse(homography);
      misses = inPixels.map(({ from, to }) => minus(project(back, to), from));
      trusted = inPixels.map((match, i) => ({
        ...match,
        weight: match.weight / (1 + (Math.hypot(...misses[i]) / STRAY) ** 4),
      }));
    }
    const pulls = matches.map(({ from }, i) => ({ from, to: misses[i], weight: trusted[i].weight }));
    return new Mesh(
      homography,
      this.bends.map((row, y) => row.map((bend, x) => plus(bend, pullAt(x, y, pulls, reach)))),
    );
  }

  /**
   * @param {Point} place
   * @returns {Point}
   */
  #bent([x, y]) {
    const [inX, inY] = [Math.min(Math.max(x, 0), this.columns - 1e-6), Math.min(Math.max(y, 0), this.rows - 1e-6)];
    const [left, top] = [inX | 0, inY | 0];
    const upper = between(this.bends[top][left], this.bends[top][left + 1], inX - left);
    const lower = between(this.bends[top + 1][left], this.bends[top + 1][left + 1], inX - left);
    return plus([x, y], between(upper, lower, inY - top));
  }
}

/**
 * The mean of the pulls near a node.
 * @param {number} x
 * @param {number} y
 * @param {Match[]} pulls
 * @param {number} reach
 * @returns {Point}
 */
function pullAt(x, y, pulls, reach) {
  let [across, down, total] = [0, 0, STIFFNESS];
  for (const { from, to, weight } of pulls) {
    const away = ((from[0] - x) ** 2 + (from[1] - y) ** 2) / reach ** 2;
    if (away > 4) continue;
    const share = weight * Math.exp(-away);
    across += share * to[0];
    down += share * to[1];
    total += share;
  }
  return [across / total, down / total];
}

/** @type {(a: Point, b: Point) => Point} */
const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
/** @type {(a: Point, b: Point) => Point} */
const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @type {(a: Point, b: Point, share: number) => Point} */
const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
