// Paints over the frame that the boards were found in, so that nothing lags behind the paper.

/** @import { Point } from "../types.js" */
/** @import { Overlay } from "./overlay.js" */
/** @import { Mesh } from "./tracking/mesh.js" */

const STYLES = {
  seen: { colour: "#ffffff", width: 4, dashes: [14, 12] },
  taken: { colour: "#ffffff", width: 4, dashes: [] },
  chosen: { colour: "#ffc933", width: 7, dashes: [] },
};
const OUTSET = 0.1; // cells, so that an outline hides nothing of the board
const MOST_PIECES = 14; // along a side; each is drawn as if it were flat

/** @param {CanvasRenderingContext2D} pen @param {Mesh} mesh @param {keyof typeof STYLES} state */
export function paintOutline(pen, mesh, state) {
  const { colour, width, dashes } = STYLES[state];
  const corners = mesh.corners.map((corner) => corner.map((at) => (at ? at + OUTSET : -OUTSET)));
  pen.save();
  pen.beginPath();
  corners.forEach(([x, y], side) => {
    const [toX, toY] = corners[(side + 1) % 4];
    for (let i = 0; i < MOST_PIECES; i++) {
      pen.lineTo(...mesh.at([x + ((toX - x) * i) / MOST_PIECES, y + ((toY - y) * i) / MOST_PIECES]));
    }
  });
  pen.closePath();
  pen.setLineDash(dashes);
  Object.assign(pen, { lineJoin: "round", strokeStyle: "#000a", lineWidth: width + 3 }).stroke();
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
  pen.restore();
}

/** @param {CanvasRenderingContext2D} pen @param {Mesh} mesh @param {Overlay["sheet"]} sheet */
export function paintSheet(pen, mesh, { canvas, cell, margin }) {
  const [rows, columns] = [canvas.height / cell, canvas.width / cell];
  const side = Math.ceil(Math.max(rows, columns) / MOST_PIECES);
  /** @type {(x: number, y: number) => Point} */
  const at = (x, y) => mesh.at([x - margin, y - margin]);
  for (let top = 0; top < rows; top += side) {
    for (let left = 0; left < columns; left += side) {
      const [width, height] = [Math.min(side, columns - left), Math.min(side, rows - top)];
      const [x, y] = [left + width / 2, top + height / 2];
      const [middle, west, east, north, south] = [
        at(x, y),
        at(left, y),
        at(left + width, y),
        at(x, top),
        at(x, top + height),
      ];
      pen.setTransform(east[0] - west[0], east[1] - west[1], south[0] - north[0], south[1] - north[1], ...middle);
      pen.drawImage(canvas, left * cell, top * cell, width * cell, height * cell, -0.5, -0.5, 1, 1);
    }
  }
  pen.resetTransform();
}
