// Paints over the frame that the boards were found in, so that nothing lags behind the paper.

/** @import { Cell, FoundBoard, Point } from "../types.js" */
/** @import { Overlay } from "./help.js" */
/** @import { Mesh } from "./tracking/mesh.js" */

const STYLES = {
  seen: { colour: "#4da3ff", width: 6, dashes: [14, 12] },
  taken: { colour: "#4da3ff", width: 6, dashes: [] },
  chosen: { colour: "#ffc933", width: 7, dashes: [] },
};
// In cells, from a cell's middle.
const LAMP_BADGE = new Path2D("M.24-.34a.1.1 0 1 0 .2 0a.1.1 0 1 0-.2 0");
const CROSS_BADGE = new Path2D("m.26-.42.16.16m0-.16-.16.16");
const RING = new Path2D("M-.42 0a.42.42 0 1 0 .84 0a.42.42 0 1 0-.84 0");
const SQUARE = new Path2D("M-.45-.45h.9v.9h-.9z");
const QUESTION_BADGE = new Path2D("M.1-.48h.38v.4H.1z");
const QUESTION_MARK = new Path2D("M.22-.33a.07.07 0 1 1 .1.065q-.03.015-.03.045m0 .04v.04");
const OUTSET = 0.1; // cells, so that an outline hides nothing of the board
const PIECES = 12; // straight ones, along each side of an outline

/** @param {CanvasRenderingContext2D} pen @param {Mesh} mesh @param {keyof typeof STYLES} state */
export function paintOutline(pen, mesh, state) {
  const { colour, width, dashes } = STYLES[state];
  const corners = mesh.corners.map((corner) => corner.map((at) => (at ? at + OUTSET : -OUTSET)));
  pen.save();
  pen.beginPath();
  corners.forEach(([x, y], side) => {
    const [toX, toY] = corners[(side + 1) % 4];
    for (let i = 0; i < PIECES; i++) {
      pen.lineTo(...mesh.at([x + ((toX - x) * i) / PIECES, y + ((toY - y) * i) / PIECES]));
    }
  });
  pen.closePath();
  pen.setLineDash(dashes);
  Object.assign(pen, { lineJoin: "round", strokeStyle: "#000a", lineWidth: width + 3 }).stroke();
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
  pen.restore();
}

/**
 * Shows what has been read: a small badge on each mark, and a dashed ring round each that is not sure.
 * @param {CanvasRenderingContext2D} pen @param {Mesh} mesh @param {FoundBoard} found
 */
export function paintMarks(pen, mesh, { player, doubtful_marks: doubtful }) {
  paintEach(pen, mesh, player.lamps, LAMP_BADGE, { fill: STYLES.chosen.colour });
  paintEach(pen, mesh, player.crosses, CROSS_BADGE);
  paintEach(pen, mesh, doubtful, RING, { dashes: [0.11] });
}

/** As on the playable board: a dashed square with a question mark. @param {CanvasRenderingContext2D} pen @param {Mesh} mesh @param {Cell[]} cells */
export function paintDoubts(pen, mesh, cells) {
  paintEach(pen, mesh, cells, SQUARE, { dashes: [0.11] });
  paintEach(pen, mesh, cells, QUESTION_BADGE, { fill: "#ff9d2e" });
  paintEach(pen, mesh, cells, QUESTION_MARK, { halo: "transparent" });
}

/**
 * Black on white, so that it shows on any colour.
 * @param {CanvasRenderingContext2D} pen @param {Mesh} mesh @param {Cell[]} cells @param {Path2D} shape
 * @param {{fill?: string, halo?: string, dashes?: number[]}} [style]
 */
function paintEach(pen, mesh, cells, shape, { fill = "transparent", halo = "#fff", dashes = [] } = {}) {
  pen.save();
  for (const cell of cells) {
    moveToCell(pen, mesh, cell);
    pen.setLineDash([]);
    Object.assign(pen, { strokeStyle: halo, lineWidth: 0.09 }).stroke(shape);
    pen.setLineDash(dashes);
    Object.assign(pen, { strokeStyle: "#000", lineWidth: 0.05 }).stroke(shape);
    Object.assign(pen, { fillStyle: fill }).fill(shape);
  }
  pen.restore();
}

/** @param {CanvasRenderingContext2D} pen @param {Mesh} mesh @param {Overlay["sheet"]} sheet */
export function paintSheet(pen, mesh, { canvas, cell, margin, inked }) {
  for (const [column, row] of inked) {
    moveToCell(pen, mesh, [row - margin, column - margin]);
    pen.drawImage(canvas, column * cell, row * cell, cell, cell, -0.5, -0.5, 1, 1);
  }
  pen.resetTransform();
}

/**
 * Puts the origin in the cell's middle, and makes its side the unit. It is small enough for the paper to be flat there.
 * @param {CanvasRenderingContext2D} pen @param {Mesh} mesh @param {Cell} cell
 */
function moveToCell(pen, mesh, [row, column]) {
  /** @type {(across: number, down: number) => Point} */
  const at = (across, down) => mesh.at([column + across, row + down]);
  const [west, east, north, south] = [at(0, 0.5), at(1, 0.5), at(0.5, 0), at(0.5, 1)];
  pen.setTransform(east[0] - west[0], east[1] - west[1], south[0] - north[0], south[1] - north[1], ...at(0.5, 0.5));
}
