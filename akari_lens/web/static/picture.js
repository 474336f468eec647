// The user's picture, with the boards outlined and the server's drawing on top.

import { byId, svgElement, updateChildren } from "./dom.js";

const svg = byId("picture");
const SOFTNESS = 0.06; // cells
const ZOOM_MARGIN = 1.1; // cells, which leaves room for the row and column numbers
const outlines = new WeakMap(); // by game

export function showPicture(page, { games = [], chosen, drawing = [], zoomed, onChoose, onTap }) {
  const shown = games.map((game) => {
    if (!outlines.has(game)) outlines.set(game, svgElement("polygon", { points: rim(game.found.nodes), class: "outline" }));
    const outline = outlines.get(game);
    outline.classList.toggle("chosen", game === chosen);
    outline.classList.toggle("unseen", game === chosen && zoomed);
    outline.onclick = (event) => (game === chosen && zoomed ? onTap(cellAt(game, event)) : onChoose(game));
    return outline;
  });
  const photo =
    svg.firstChild?.getAttribute("href") === page.image.src
      ? svg.firstChild
      : svgElement("image", { href: page.image.src, width: page.width, height: page.height, preserveAspectRatio: "none" });
  updateChildren(svg, [photo, ...shown, svgElement("g", { class: "drawing", "aria-hidden": true }, ...drawing.map(drawn))]);
  svg.setAttribute("viewBox", (zoomed && chosen ? around(chosen.found.nodes) : [0, 0, page.width, page.height]).join(" "));
  svg.classList.remove("placing");
}

function drawn({ shapes, colour, opacity, pitch, sprite, matrices }) {
  if (shapes) {
    const wash = svgElement("path", { d: shapes.map((shape) => `M${shape}Z`).join(""), fill: colour, opacity });
    wash.style.filter = `blur(${pitch * SOFTNESS}px)`;
    return wash;
  }
  const href = `/api/sprites/${encodeURIComponent(sprite)}`;
  // A browser draws an image of one unit blurred, however far it is scaled up.
  const stamp = (matrix) => svgElement("image", { href, width: 100, height: 100, transform: `matrix(${matrix}) scale(0.01)` });
  return svgElement("g", { "data-sprite": sprite }, ...matrices.map(stamp));
}

export const pointOf = ({ clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());

function cellAt({ found: { nodes, rows } }, event) {
  const { x, y } = pointOf(event);
  const away = ([r, c]) => distance([x, y], nodes[r][c].map((value, axis) => (value + nodes[r + 1][c + 1][axis]) / 2));
  const cells = rows.flatMap((row, r) => [...row].map((_, c) => [r, c]));
  return cells.reduce((nearest, cell) => (away(cell) < away(nearest) ? cell : nearest));
}

// Whether two readings are of the same grid on the page.
export function overlap({ corners: one }, { corners: other }) {
  const middle = (corners) => [0, 1].map((axis) => (corners[0][axis] + corners[2][axis]) / 2);
  return distance(middle(one), middle(other)) < distance(one[0], one[2]) / 3;
}

function rim(nodes) {
  return [...nodes[0], ...nodes.map((row) => row.at(-1)), ...[...nodes.at(-1)].reverse(), ...nodes.map((row) => row[0]).reverse()];
}

function around(nodes) {
  const [xs, ys] = [0, 1].map((axis) => rim(nodes).map((point) => point[axis]));
  const margin = ZOOM_MARGIN * distance(nodes[0][0], nodes[0][1]);
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return [left, top, Math.max(...xs) + margin - left, Math.max(...ys) + margin - top];
}

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

// One cell and a little around it, upright, so that the user can see what is really there.
export function showCloseUp(canvas, page, nodes, [r, c]) {
  const [[x, y], right, below] = [nodes[r][c], nodes[r][c + 1], nodes[r + 1][c]];
  const fromCell = new DOMMatrix([right[0] - x, right[1] - y, below[0] - x, below[1] - y, x, y]);
  const pen = canvas.getContext("2d");
  pen.resetTransform();
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(new DOMMatrix().scale(canvas.width / 2).translate(0.5, 0.5).multiply(fromCell.inverse()));
  pen.drawImage(page.image, 0, 0, page.width, page.height);
}
