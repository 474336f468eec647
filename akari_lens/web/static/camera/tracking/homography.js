// How a flat page appears to a camera. A homography is the nine numbers of its matrix, row by row.

/** @typedef {[number, number]} Point */
/** @typedef {{ from: Point, to: Point, weight: number }} Match */

/**
 * @param {number[]} h
 * @param {Point} point
 * @returns {Point}
 */
export function project(h, [x, y]) {
  const depth = h[6] * x + h[7] * y + h[8];
  return [(h[0] * x + h[1] * y + h[2]) / depth, (h[3] * x + h[4] * y + h[5]) / depth];
}

/**
 * The adjugate, since a homography's scale does not matter.
 * @param {number[]} homography
 */
export function inverse([a, b, c, d, e, f, g, h, i]) {
  return [
    [e * i - f * h, c * h - b * i, b * f - c * e],
    [f * g - d * i, a * i - c * g, c * d - a * f],
    [d * h - e * g, b * g - a * h, a * e - b * d],
  ].flat();
}

/**
 * By weighted least squares. With the last number fixed at 1, u (gx + hy + 1) = ax + by + c is linear, as is v.
 * @param {Match[]} matches at least four
 */
export function fitted(matches) {
  const normal = Array.from({ length: 8 }, () => new Array(9).fill(0));
  for (const { from, to, weight } of matches) {
    const [[x, y], [u, v]] = [from, to];
    for (const equation of [
      [x, y, 1, 0, 0, 0, -u * x, -u * y, u],
      [0, 0, 0, x, y, 1, -v * x, -v * y, v],
    ]) {
      for (let row = 0; row < 8; row++) {
        for (let column = 0; column < 9; column++) normal[row][column] += weight * equation[row] * equation[column];
      }
    }
  }
  return [...solved(normal), 1];
}

/**
 * Gauss-Jordan elimination. Normal equations are positive definite, so they need no pivoting.
 * @param {number[][]} rows each ending in its right-hand side
 */
function solved(rows) {
  rows.forEach((pivot, index) => {
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[index] / pivot[index];
      for (let column = index; column < row.length; column++) row[column] -= factor * pivot[column];
    }
  });
  return rows.map((row, index) => row[rows.length] / row[index]);
}
