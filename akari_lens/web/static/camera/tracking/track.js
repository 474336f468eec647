// Follows one board from frame to frame. Each frame is compared with the one that was read, so nothing drifts.

import { Mesh } from "./mesh.js";
import { Pattern } from "./pattern.js";
import { Sheet } from "./sheet.js";

/** @typedef {import("./frame.js").Frame} Frame */
/** @typedef {import("./homography.js").Point} Point */

const [COARSE, FINE] = [2, 6]; // pixels a cell
const LEAP = 4; // cells that the board may move between two frames
const PATCH = 2; // cells a side
const MOST_PATCHES = 9; // along a side
const LEAST_LIKENESS = 0.5;
const RELAXING = 0.15; // of a bend that is let go in each frame, so that one which a blur or a finger made does not last
const ROUNDS = 4;
const SETTLED = 0.06; // cells
// Shares of the board's pattern. A lost board must show more of it to be found again.
const [TO_KEEP, TO_REGAIN, PLAINLY] = [0.5, 0.7, 0.85];
// After longer than this the page may have been turned to one much like it, which only a reading can tell.
const LONGEST_GAP = 400; // milliseconds

export class Track {
  #asRead;
  #whole;
  #patches;
  #spacing;
  #pattern;
  #lastSeen;

  /**
   * @param {Frame} frame
   * @param {Point[][]} nodes of the board in that frame
   */
  constructor(frame, nodes) {
    this.mesh = Mesh.through(nodes);
    this.#asRead = this.mesh;
    this.isSeen = true;
    this.#lastSeen = frame.time;
    const { rows, columns } = this.mesh;
    const fine = new Sheet(frame, this.mesh, FINE, 1);
    this.#whole = new Sheet(frame, this.mesh, COARSE, 0).patch({ left: 0, top: 0, width: columns, height: rows });
    this.#patches = starts(rows).flatMap((top) =>
      starts(columns).map((left) => fine.patch({ left, top, width: PATCH, height: PATCH })),
    );
    this.#spacing = Math.max(PATCH, Math.max(rows, columns) / (MOST_PATCHES - 1));
    this.#pattern = new Pattern(fine, rows, columns);
  }

  /**
   * Afterwards `isSeen` says whether the board is in this frame, and if so `mesh` says where.
   * @param {Frame} frame
   */
  follow(frame) {
    if (!this.isSeen && frame.time - this.#lastSeen > LONGEST_GAP) return;
    // The whole board's blocks fit in only one place, where its lines fit at every cell.
    const { shift } = new Sheet(frame, this.mesh, COARSE, LEAP).find(this.#whole, LEAP * COARSE);
    let best = this.#settled(frame, this.mesh.shifted(shift));
    if (best.kept < PLAINLY && Math.hypot(...shift) > 0.5) {
      const unmoved = this.#settled(frame, this.mesh); // it may have been a hand that moved
      if (unmoved.kept > best.kept) best = unmoved;
    }
    this.isSeen = best.kept >= (this.isSeen ? TO_KEEP : TO_REGAIN);
    if (this.isSeen) [this.mesh, this.#lastSeen] = [best.mesh, frame.time];
  }

  /**
   * The mesh once small patches have pulled it into place, and how much of the board's pattern is there.
   * @param {Frame} frame
   * @param {Mesh} guess
   */
  #settled(frame, guess) {
    let mesh = guess.relaxedTowards(this.#asRead, RELAXING);
    const inset = guess.pitch / 2;
    /** @param {Point} place */
    const isInView = (place) => {
      const [x, y] = mesh.at(place);
      return x > inset && y > inset && x < frame.width - inset && y < frame.height - inset;
    };
    for (let round = 0; round < ROUNDS; round++) {
      const matches = this.#matches(new Sheet(frame, mesh, FINE, 1), isInView);
      if (matches.length < 4) return { mesh, kept: 0 };
      const before = mesh;
      mesh = mesh.following(matches, this.#spacing);
      if (mesh.isWithin(SETTLED, before)) break;
    }
    return { mesh, kept: this.#pattern.keptIn(new Sheet(frame, mesh, FINE, 0), isInView) };
  }

  /**
   * @param {Sheet} sheet
   * @param {(place: Point) => boolean} isInView
   * @returns {import("./homography.js").Match[]}
   */
  #matches(sheet, isInView) {
    return this.#patches.flatMap((patch) => {
      const [x, y] = [patch.window.left + PATCH / 2, patch.window.top + PATCH / 2];
      if (!isInView([x, y])) return [];
      const { shift, likeness } = sheet.find(patch, FINE / 2);
      const weight = (likeness - LEAST_LIKENESS) / (1 - LEAST_LIKENESS);
      return weight > 0 ? [{ from: [x, y], to: [x + shift[0], y + shift[1]], weight: weight ** 2 }] : [];
    });
  }
}

/**
 * Where patches start along a side. They run from the middle of one cell to that of another, so they hold whole lines.
 * @param {number} cells
 */
function starts(cells) {
  const count = Math.min(MOST_PATCHES, cells);
  return Array.from({ length: count }, (_, i) => Math.round((i * (cells + 1 - PATCH)) / (count - 1)) - 0.5);
}
