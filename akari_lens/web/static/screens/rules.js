// The rules, each with a small board, and what the symbols and keys mean.

/** @import { Cells } from "../types.js" */
import { paint } from "../board/painting.js";
import { h } from "../dom.js";
import { _, ngettext } from "../language.js";
import { survey } from "../model/light.js";
import { showDialog } from "../navigation.js";

export const howToTap = () => _("Tap for a lamp, again for a cross. Drag to cross many.");

/** Of a board that is solved though some cells could not be read. @param {number} count */
export const harmlessDoubt = (count) =>
  ngettext(
    "{count} cell could not be read. It makes no difference to the lamps.",
    "{count} cells could not be read. They make no difference to the lamps.",
    count,
  );

export function showRules() {
  return showDialog(_("How to play"), () => [
    h(
      "ul",
      { class: "examples" },
      example([".*.#."], _("Light every open cell. A lamp lights its row and its column, up to a block.")),
      example(["*2*1."], _("A block with a number is a clue: that many lamps touch its sides.")),
      example([".*..*"], _("No lamp may shine on another.")),
      example(["+0+.."], _("A cross is your own note that a cell has no lamp.")),
      example([".1+.."], _("A free side of a clue is open, dark and not crossed.")),
    ),
    h("p", {}, howToTap()),
    h("h3", { class: "for-mouse" }, _("Mouse and keys")),
    h(
      "dl",
      { class: "keys for-mouse", tabindex: 0 },
      ...keys().flatMap(([key, does]) => [h("dt", {}, key), h("dd", {}, does)]),
    ),
  ]);
}

function keys() {
  return [
    [_("Right click"), _("Cross")],
    ["← ↑ → ↓, Enter", _("Pick a cell, and tap it")],
    ["L", _("Lamp")],
    ["X", _("Cross")],
    ["Delete", _("Clear")],
    ["Ctrl+Z, U", _("Undo")],
    ["Ctrl+Y", _("Redo")],
    ["R", _("Restart")],
    ["H", _("Hint")],
    ["D", _("Do it for me")],
    ["N", _("To the next lamp")],
    ["S", _("Hard step")],
    ["B", _("Step back")],
    ["C", _("Check")],
    ["+", _("Zoom in")],
    ["-", _("Zoom out")],
  ];
}

/** @param {Cells} cells @param {string} text */
const example = (cells, text) => h("li", {}, illustration(cells), h("span", {}, text));

/** A small board that cannot be played. @param {Cells} cells */
export function illustration(cells) {
  const rows = survey(cells).lightings.map((row, r) =>
    row.map((lighting, c) => {
      const element = h("div");
      paint(element, [r, c], cells[r][c], lighting, []);
      element.ariaLabel = null;
      return element;
    }),
  );
  return h("div", { class: "example", "aria-hidden": "true" }, ...rows.map((row) => h("div", {}, ...row)));
}
