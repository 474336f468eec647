// How the player gives a grid's rows and columns: in two fields, or by a tap for each.

import { button, h } from "../dom.js";
import { Failure } from "../failure.js";
import { _ } from "../language.js";
import { field } from "./parts.js";

const MOST_LINES = 128; // as MAX_CELLS in requests.py allows
const COMMON = Array.from({ length: 28 }, (_each, index) => 4 + index);

/** @param {string[]} typed */
export function sizeFields(typed = ["", ""]) {
  const inputs = ["rows", "columns"].map((id, index) =>
    h("input", { id, value: typed[index], inputmode: "numeric", placeholder: _("auto") }),
  );
  const element = h("div", { class: "row" }, field(_("Rows"), inputs[0]), field(_("Columns"), inputs[1]));
  return { element, typed: () => inputs.map(({ value }) => value) };
}

/** @param {(size: number[]) => void} onChosen Called once both have been tapped. */
export function sizeButtons(onChosen) {
  const size = [0, 0];
  return [_("Rows"), _("Columns")].map((label, axis) => {
    const choose = (/** @type {number} */ count) => {
      size[axis] = count;
      for (const [index, each] of buttons.entries()) each.classList.toggle("primary", COMMON[index] === count);
      if (size.every(Boolean)) onChosen(size);
    };
    const buttons = COMMON.map((count) => button(String(count), () => choose(count)));
    return h("fieldset", { class: "counts" }, h("legend", {}, label), ...buttons);
  });
}

/** None if both were left empty. @param {string[]} typed */
export function sizeFrom(typed) {
  if (!typed.join("").trim()) return undefined;
  const size = typed.map(Number);
  if (size.every((count) => Number.isInteger(count) && count >= 1 && count <= MOST_LINES)) return size;
  throw new Failure(_("Give both the rows and the columns, from 1 to {most}, or neither.", { most: MOST_LINES }));
}
