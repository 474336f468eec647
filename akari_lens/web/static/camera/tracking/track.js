// Follows one board from frame to frame. Each frame is compared with the one that was read, so nothing drifts.

import { distance, Mesh } from "./mesh.js";
import { Pattern } from "./pattern.js";
import { Rectified } from "./rectified.js";

/** @typedef {import("./frame.js").Frame} Frame */
/** @typedef {import("./homography.js").Point} Point */

const [COARSE, FINE] = [2, 6]; // pixels a cell
const LEAP = 4; // cells that the board may move between two frames
const PATCH = 2; // cells a side
const MOST_PATCHES = 9; // along a side
const LEAST_LIKENESS = 0.65;
const RELAXING = 0.15; // of a bend that is let go in each frame, so that one which a blur or a finger made does not last
const ROUNDS = 4;
const [SETTLED, IN_PLACE] = [0.06, 0.15]; // cells
// How well a board must fit. A lost one must fit better to be found again.
const [TO_KEEP, TO_REGAIN, PLAINLY] = [0.51, 0.75, 0.85];
const MOST_DROP = 0.3; // of fit between two frames: a hand comes in by degrees, where another puzzle is there at once
// After longer than this the page may have been turned to one much like it, which only a reading can tell.
const LONGEST_GAP = 400; // milliseconds

export class Track {
  #asRead;
  #whole;
  #patches;
  #spacing;
  #pattern;
  #lastSeen;
  #fit = 1;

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
    const fine = new Rectified(frame, this.mesh, FINE, 1);
    this.#whole = new Rectified(frame, this.mesh, COARSE, 0).patch({ left: 0, top: 0, width: columns, height: rows });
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
    const { shift } = new Rectified(frame, this.mesh, COARSE, LEAP).find(this.#whole, LEAP * COARSE);
    let best = this.#settled(frame, this.mesh.shifted(shift));
    if (best.fit < PLAINLY && Math.hypot(...shift) > 0.25) {
      const unmoved = this.#settled(frame, this.mesh); // it may have been a hand that moved
      if (unmoved.fit > best.fit) best = unmoved;
    }
    this.isSeen = best.fit >= Math.max(TO_KEEP, this.isSeen ? this.#fit - MOST_DROP : TO_REGAIN);
    if (this.isSeen) [this.mesh, this.#fit, this.#lastSeen] = [best.mesh, best.fit, frame.time];
  }

  /**
   * The mesh once small patches have pulled it into place, and from 0 to 1 how well the board fits there.
   * @param {Frame} frame
   * @param {Mesh} guess
   */
  #settled(frame, guess) {
    let mesh = guess.relaxedTowards(this.#asRead, RELAXING);
    const inset = guess.pitch / 2;
    /** @param {Point} place */
    const isInView = (place, on = mesh) => {
      const [x, y] = on.at(place);
      return x > inset && y > inset && x < frame.width - inset && y < frame.height - inset;
    };
    // A leap out of the frame must not hide the patches that would speak against it.
    const wereInView = this.#patches.filter((patch) => isInView(middleOf(patch), this.mesh)).length;
    let inPlace = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const rectified = new Rectified(frame, mesh, FINE, 1);
      const matches = this.#patches
        .filter((patch) => isInView(middleOf(patch)))
        .map((patch) => matchIn(rectified, patch));
      const found = matches.filter(({ weight }) => weight > 0);
      if (found.length < 4) return { mesh, fit: 0 };
      inPlace =
        found.filter(({ from, to }) => distance(from, to) < IN_PLACE).length / Math.max(matches.length, wereInView);
      const before = mesh;
      mesh = mesh.following(found, this.#spacing);
      if (mesh.isWithin(SETTLED, before)) break;
    }
    // On a small board either share alone may be high by chance.
    return { mesh, fit: (inPlace + this.#pattern.keptIn(new Rectified(frame, mesh, FINE, 0), isInView)) / 2 };
  }
}

/** @typedef {ReturnType<Rectified["patch"]>} Patch */

/** @param {Patch} patch @returns {Point} */
function middleOf({ window }) {
  return [window.left + PATCH / 2, window.top + PATCH / 2];
}

/** @param {Rectified} rectified @param {Patch} patch @returns {import("./homography.js").Match} */
function matchIn(rectified, patch) {
  const [x, y] = middleOf(patch);
  const { shift, likeness } = rectified.find(patch, FINE / 2);
  const weight = (Math.max(likeness - LEAST_LIKENESS, 0) / (1 - LEAST_LIKENESS)) ** 2;
  return { from: [x, y], to: [x + shift[0], y + shift[1]], weight };
}

/**
 * Where patches start along a side. They run from the middle of one cell to that of another, so they hold whole lines.
 * @param {number} cells
 */
function starts(cells) {
  const count = Math.min(MOST_PATCHES, cells);
  return Array.from({ length: count }, (_, i) => Math.round((i * (cells + 1 - PATCH)) / (count - 1)) - 0.5);
}
