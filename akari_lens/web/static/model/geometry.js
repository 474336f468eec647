// Where grids lie in a picture.

/** @import { Point } from "../types.js" */

/** @param {Point} one @param {Point} other */
export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** @param {Point[][]} nodes @returns {Point[]} */
export function cornersOf(nodes) {
  const [top, bottom] = [nodes[0], nodes[nodes.length - 1]];
  return [top[0], top[top.length - 1], bottom[top.length - 1], bottom[0]];
}

/** @param {Point[]} corners @returns {Point} */
export const middleOf = ([one, , opposite]) => [(one[0] + opposite[0]) / 2, (one[1] + opposite[1]) / 2];

/** Whether two readings are of the same grid on the page. @param {Point[][]} nodes @param {Point[][]} others */
export function overlap(nodes, others) {
  const corners = cornersOf(nodes);
  return distance(middleOf(corners), middleOf(cornersOf(others))) < distance(corners[0], corners[2]) / 3;
}

/** Whether each row and column means the same cell of the picture in both. @param {Point[][]} nodes @param {Point[][]} others */
export function coincide(nodes, others) {
  if (nodes.length !== others.length || nodes[0].length !== others[0].length) return false;
  const cell = Math.min(distance(others[0][0], others[0][1]), distance(others[0][0], others[1][0]));
  return cornersOf(nodes).every((corner, index) => distance(corner, cornersOf(others)[index]) < cell / 2);
}
