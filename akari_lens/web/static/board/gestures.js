// Fingers and the mouse. One finger taps or drags over cells, and two pinch and pan. One pans too, from a block.

/** @import { Cell, Point } from "../types.js" */
/** @import { Board } from "./board.js" */
import { spareNextTap } from "../dom.js";
import { isSame } from "../model/cells.js";
import { distance } from "../model/geometry.js";
import { between } from "../model/marking.js";
import { isSecondTap } from "../taps.js";

const SLIP = 10; // pixels that a tap may wander
const ECHO = 100; // milliseconds in which a click is the release that came before it
const WHEEL_DOUBLING = 200; // pixels of wheel

/**
 * @typedef {object} Player
 * @property {(cell: Cell) => boolean} dragsFrom
 * @property {(cell: Cell, isSecondary: boolean) => void} tap
 * @property {(path: Cell[]) => void} dragging  Shows what the drag would do. An empty path calls it off.
 * @property {(path: Cell[]) => void} drag
 */

/** @param {Board} board @param {Player} player */
export function listenForGestures(board, player) {
  const { element, viewport } = board;
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** The first finger's, until it turns into a pan or a pinch. @type {{from: Point, path: Cell[], isSecondary: boolean} | null} */
  let stroke = null;
  let releasedAt = -Infinity;

  /** @param {MouseEvent} event @returns {Point} */
  function pointOf({ clientX, clientY }) {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  function callOff() {
    if (stroke) player.dragging([]);
    stroke = null;
  }

  /** @param {NonNullable<typeof stroke>} stroke @param {Point} point */
  function extend({ from, path }, point) {
    if (path.length === 1 && distance(from, point) < SLIP) return;
    if (!player.dragsFrom(path[0])) return callOff();
    const [cell, last] = [viewport.cellAt(point), path[path.length - 1]];
    if (!cell || isSame(cell, last)) return;
    path.push(...between(last, cell));
    player.dragging(path);
  }

  /** @param {Point[]} before @param {Point[]} after */
  function move(before, after) {
    const [from, to] = [middleOf(before), middleOf(after)];
    const spread = before.length > 1 && distance(before[0], before[1]);
    if (spread) viewport.zoomTo((viewport.cell * distance(after[0], after[1])) / spread, from);
    viewport.pan(to[0] - from[0], to[1] - from[1]);
    board.place();
  }

  element.addEventListener("pointerdown", (event) => {
    const from = pointOf(event);
    const cell = viewport.cellAt(from);
    callOff();
    if (event.isPrimary) pointers.clear(); // in case a release was never seen
    if (cell && !pointers.size && event.button !== 1) {
      stroke = { from, path: [cell], isSecondary: event.button === 2 || event.ctrlKey };
    }
    pointers.set(event.pointerId, from);
    element.setPointerCapture(event.pointerId);
    board.isHeld = true;
  });

  element.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = [...pointers.values()];
    pointers.set(event.pointerId, pointOf(event));
    if (stroke) extend(stroke, pointOf(event));
    else move(before, [...pointers.values()]);
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(type, (event) => {
      if (!pointers.delete(event.pointerId)) return;
      const ended = type === "pointerup" && !isSecondTap() ? stroke : null;
      callOff();
      releasedAt = event.timeStamp;
      board.isHeld = pointers.size > 0;
      if (!board.isHeld) board.zoom(1); // to whole pixels, for even lines
      if (ended?.path.length === 1) player.tap(ended.path[0], ended.isSecondary);
      else if (ended) player.drag(ended.path);
    });
  }

  // A screen reader or a switch clicks with no pointer.
  board.grid.addEventListener("click", ({ target, detail, timeStamp }) => {
    const cell = target instanceof HTMLElement && target.dataset.cell?.split(",").map(Number);
    if (cell && detail === 0 && timeStamp - releasedAt > ECHO) player.tap([cell[0], cell[1]], false);
  });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  // Or else the click that follows a tap would land on the dialog that the tap has opened.
  element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  spareNextTap(element);
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    if (event.ctrlKey) viewport.zoomTo(viewport.cell * 2 ** (-event.deltaY / WHEEL_DOUBLING), pointOf(event));
    else viewport.pan(-event.deltaX, -event.deltaY);
    board.place();
  });
}

/** @param {Point[]} points @returns {Point} */
export function middleOf([one, other = one]) {
  return [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2];
}
