// What a tap and a drag put down.

/** @import { Cell, Cells, Setting } from "../types.js" */
import { at, CROSS, LAMP, OPEN, setTo } from "./cells.js";

/** Lamp, cross, clear. @param {string} value */
export function afterTap(value) {
  if (value === OPEN) return LAMP;
  return value === LAMP ? CROSS : OPEN;
}

/** @param {string} value @param {string} mark */
export const toggled = (value, mark) => (value === mark ? OPEN : mark);

/** A drag from a cross clears crosses, and any other puts them down. It passes over lamps. @param {Cells} cells @param {Cell[]} path */
export function afterDrag(cells, [first, ...rest]) {
  const value = toggled(at(cells, first), CROSS);
  const passed = rest.filter((cell) => at(cells, cell) === (value === CROSS ? OPEN : CROSS));
  const once = new Map([first, ...passed].map((cell) => [String(cell), cell]));
  return setTo([...once.values()], value);
}

/** The cells after `from`, up to `to`, as a quick finger is seen only now and then. @param {Cell} from @param {Cell} to */
export function between([r, c], to) {
  const [down, across] = [to[0] - r, to[1] - c];
  const length = Math.max(Math.abs(down), Math.abs(across));
  return Array.from({ length }, (_, index) => {
    const share = (index + 1) / length;
    return /** @type {Cell} */ ([Math.round(r + down * share), Math.round(c + across * share)]);
  });
}
