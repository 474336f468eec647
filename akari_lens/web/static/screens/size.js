// Two fields in which the player gives a grid's rows and columns.

import { h } from "../dom.js";
import { Failure } from "../failure.js";
import { _ } from "../language.js";
import { field } from "./parts.js";

const MOST_LINES = 128; // as MAX_CELLS in requests.py allows

/** @param {string[]} typed */
export function sizeFields(typed = ["", ""]) {
  const inputs = ["rows", "columns"].map((id, index) =>
    h("input", { id, value: typed[index], inputmode: "numeric", placeholder: _("auto") }),
  );
  const element = h("div", { class: "row" }, field(_("Rows"), inputs[0]), field(_("Columns"), inputs[1]));
  return { element, typed: () => inputs.map(({ value }) => value) };
}

/** None if both were left empty. @param {string[]} typed */
export function sizeFrom(typed) {
  if (!typed.join("").trim()) return undefined;
  const size = typed.map(Number);
  if (size.every((count) => Number.isInteger(count) && count >= 1 && count <= MOST_LINES)) return size;
  throw new Failure(_("Give both the rows and the columns, from 1 to {most}, or neither.", { most: MOST_LINES }));
}
