// Paints over the frame that the boards were found in, so that nothing lags behind the paper.

/** @import { Point } from "../types.js" */
/** @import { Overlay } from "./overlay.js" */
/** @import { Mesh } from "./tracking/mesh.js" */

const STYLES = {
  seen: { colour: "#4da3ff", width: 6, dashes: [14, 12] },
  taken: { colour: "#4da3ff", width: 6, dashes: [] },
  chosen: { colour: "#ffc933", width: 7, dashes: [] },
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
 * Each cell is small enough to be drawn as if the paper were flat there.
 * @param {CanvasRenderingContext2D} pen @param {Mesh} mesh @param {Overlay["sheet"]} sheet
 */
export function paintSheet(pen, mesh, { canvas, cell, margin, inked }) {
  for (const [column, row] of inked) {
    /** @type {(across: number, down: number) => Point} */
    const at = (across, down) => mesh.at([column - margin + across, row - margin + down]);
    const [west, east, north, south] = [at(0, 0.5), at(1, 0.5), at(0.5, 0), at(0.5, 1)];
    pen.setTransform(east[0] - west[0], east[1] - west[1], south[0] - north[0], south[1] - north[1], ...at(0.5, 0.5));
    pen.drawImage(canvas, column * cell, row * cell, cell, cell, -0.5, -0.5, 1, 1);
  }
  pen.resetTransform();
}
