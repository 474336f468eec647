// Tells this board from its own grid a cell further on, and from another puzzle in its place.
// Lines are the same in all of those. What differs is where a dark cell meets a light one.

/** @typedef {import("./homography.js").Point} Point */
/** @typedef {import("./rectified.js").Rectified} Rectified */

const STRONG = 0.4; // of the strongest steps in shade
const FADED = 0.35; // of its strength, that a step keeps through glare and blur
const LEAST_IN_VIEW = 0.3; // of the steps
const FEWEST_IN_VIEW = 12; // steps, or three quarters of them on a small board; fewer fit too many places
const FEWEST_IN_A_HALF = 4; // steps on which a half is judged
const LEAST_IN_A_HALF = 0.25; // a finger leaves more than this of any half of the board; a turning page does not

export class Pattern {
  /**
   * @param {Rectified} rectified
   * @param {number} rows
   * @param {number} columns
   */
  constructor(rectified, rows, columns) {
    /** @type {[Point, Point][]} */
    const neighbours = [];
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) {
        if (x + 1 < columns)
          neighbours.push([
            [x, y],
            [x + 1, y],
          ]);
        if (y + 1 < rows)
          neighbours.push([
            [x, y],
            [x, y + 1],
          ]);
      }
    }
    const steps = neighbours.map(([one, other]) => {
      const place = /** @type {Point} */ ([(one[0] + other[0] + 1) / 2, (one[1] + other[1] + 1) / 2]);
      const halves = [place[0] < columns / 2, place[0] > columns / 2, place[1] < rows / 2, place[1] > rows / 2];
      return { one, other, place, halves, size: stepBetween(rectified, one, other) };
    });
    const sizes = steps.map(({ size }) => Math.abs(size)).sort((a, b) => b - a);
    const strongest = sizes[Math.floor(sizes.length / 20)];
    this.steps = steps.filter(({ size }) => Math.abs(size) > STRONG * strongest);
  }

  /**
   * The share of the steps in view that a rectified grid still shows. 0 when too few are in view, or half the board is gone.
   * @param {Rectified} rectified
   * @param {(place: Point) => boolean} isInView
   */
  keptIn(rectified, isInView) {
    const seen = this.steps
      .filter(({ place }) => isInView(place))
      .map(({ one, other, size, halves }) => ({ halves, isKept: stepBetween(rectified, one, other) / size > FADED }));
    /** @param {typeof seen} steps */
    const share = (steps) => steps.filter(({ isKept }) => isKept).length / steps.length;
    const halves = [0, 1, 2, 3].map((half) => seen.filter((step) => step.halves[half]));
    const isHalfGone = halves.some((steps) => steps.length >= FEWEST_IN_A_HALF && share(steps) < LEAST_IN_A_HALF);
    const fewest = Math.max(1, LEAST_IN_VIEW * this.steps.length, Math.min(FEWEST_IN_VIEW, 0.75 * this.steps.length));
    return isHalfGone || seen.length < fewest ? 0 : share(seen);
  }
}

/**
 * As a ratio, so that it is the same in any light.
 * @type {(rectified: Rectified, one: Point, other: Point) => number}
 */
const stepBetween = (rectified, one, other) =>
  Math.log((rectified.shade(...one) + 20) / (rectified.shade(...other) + 20));
