// Paints over the frame that the boards were found in, so that nothing lags behind the paper.

/** @import { Cell, FoundBoard, Point } from "../types.js" */
/** @import { Overlay } from "./help.js" */
/** @import { Mesh } from "./tracking/mesh.js" */
import { CROSS, LAMP } from "../model/cells.js";

const STYLES = {
  seen: { colour: "#fff", width: 5, dashes: [14, 12] },
  taken: { colour: "#fff", width: 4, dashes: [] },
  chosen: { colour: "#ffc933", width: 8, dashes: [] },
};
// In cells, from a cell's middle.
const LAMP_BADGE = new Path2D("M.24-.34a.1.1 0 1 0 .2 0a.1.1 0 1 0-.2 0");
const CROSS_BADGE = new Path2D("m.26-.42.16.16m0-.16-.16.16");
const RING = new Path2D("M-.42 0a.42.42 0 1 0 .84 0a.42.42 0 1 0-.84 0");
const SQUARE = new Path2D("M-.45-.45h.9v.9h-.9z");
const QUESTION_BADGE = new Path2D("M.1-.48h.38v.4H.1z");
const QUESTION_MARK = new Path2D("M.22-.33a.07.07 0 1 1 .1.065q-.03.015-.03.045m0 .04v.04");
const BULB = new Path2D("M-.1.17c0-.1-.14-.14-.14-.28a.24.24 0 0 1 .48 0c0 .14-.14.18-.14.28v.14h-.2zh.2");
const EX = new Path2D("m-.18-.18.36.36m0-.36-.36.36");
const DOT = new Path2D("M-.3 0a.3.3 0 1 0 .6 0a.3.3 0 1 0-.6 0");
/** The lowest layer first, in the colours that their words have. @type {Record<string, {ink: string, shape?: Path2D, dashes?: number[], isTinted?: boolean}>} */
const ROLES = {
  room: { ink: "#00909c" },
  place: { ink: "#1355d4", shape: DOT, isTinted: true },
  "other-place": { ink: "#8a2bc7", shape: DOT, isTinted: true },
  supposed: { ink: "#d05a00", shape: BULB, isTinted: true },
  "ruled-out": { ink: "#d05a00", shape: new Path2D("M-.22 0h.44") },
  reason: { ink: "#1355d4", shape: SQUARE, isTinted: true },
  other: { ink: "#8a2bc7", shape: SQUARE, dashes: [0.2, 0.1], isTinted: true },
  trouble: { ink: "#c81129", shape: SQUARE, dashes: [0.45], isTinted: true },
  wrong: { ink: "#c81129", shape: new Path2D("M-.42 0a.42.42 0 1 0 .84 0a.42.42 0 1 0-.84 0M-.3.3.3-.3") },
  target: { ink: "#00923a", shape: RING, isTinted: true },
};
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
 * With a white halo, so that it shows on any colour.
 * @param {CanvasRenderingContext2D} pen @param {Mesh} mesh @param {Cell[]} cells @param {Path2D} shape
 * @param {{ink?: string, width?: number, fill?: string, halo?: string, dashes?: number[]}} [style]
 */
function paintEach(pen, mesh, cells, shape, style = {}) {
  const { ink = "#000", width = 0.05, fill = "transparent", halo = "#fff", dashes = [] } = style;
  pen.save();
  for (const cell of cells) {
    moveToCell(pen, mesh, cell);
    pen.setLineDash([]);
    Object.assign(pen, { strokeStyle: halo, lineWidth: width + 0.06 }).stroke(shape);
    pen.setLineDash(dashes);
    Object.assign(pen, { strokeStyle: ink, lineWidth: width }).stroke(shape);
    Object.assign(pen, { fillStyle: fill }).fill(shape);
  }
  pen.restore();
}

/** @param {CanvasRenderingContext2D} pen @param {Mesh} mesh @param {Overlay} overlay */
export function paintHelp(pen, mesh, { sheet, pointed: { lit = {}, rooms = [], rays = [] } = {}, told = [] }) {
  if (sheet) paintSheet(pen, mesh, sheet);
  for (const run of rays) paintRun(pen, mesh, run, `${ROLES.supposed.ink}66`, 0.3);
  for (const run of rooms) paintRun(pen, mesh, run, `${ROLES.room.ink}88`, 0.7);
  for (const [role, { ink, shape, dashes, isTinted }] of Object.entries(ROLES)) {
    const style = { ink, dashes, width: 0.1, fill: isTinted ? `${ink}40` : undefined };
    if (shape) paintEach(pen, mesh, Object(lit)[role] ?? [], shape, style);
  }
  const cellsWith = (/** @type {string} */ mark) => told.filter(([, value]) => value === mark).map(([cell]) => cell);
  paintEach(pen, mesh, cellsWith(LAMP), BULB, { fill: STYLES.chosen.colour });
  paintEach(pen, mesh, cellsWith(CROSS), EX, { ink: ROLES.target.ink, width: 0.1 });
}

/** @param {CanvasRenderingContext2D} pen @param {Mesh} mesh @param {Cell[]} run @param {string} colour @param {number} width In cells. */
function paintRun(pen, mesh, run, colour, width) {
  pen.save();
  pen.beginPath();
  for (const [row, column] of [run[0], ...run]) pen.lineTo(...mesh.at([column + 0.5, row + 0.5]));
  Object.assign(pen, { strokeStyle: colour, lineWidth: width * mesh.pitch, lineCap: "round" }).stroke();
  pen.restore();
}

/** Without its margin, which a picture's edge may cut. @param {CanvasRenderingContext2D} pen @param {Mesh} mesh @param {NonNullable<Overlay["sheet"]>} sheet */
function paintSheet(pen, mesh, { canvas, cell, margin, inked }) {
  for (const [column, row] of inked) {
    if (Math.min(row, column) < margin || row >= mesh.rows + margin || column >= mesh.columns + margin) continue;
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
