// The rules, each with a small board, and what the symbols and keys mean.

/** @import { Cells } from "../types.js" */
/** @import { Note } from "../board/painting.js" */
import { paint } from "../board/painting.js";
import { h } from "../dom.js";
import { _ } from "../language.js";
import { survey } from "../model/light.js";
import { showDialog } from "../navigation.js";

export const howToTap = () => _("Tap for a lamp, again for a cross, and again to clear. Drag to cross many cells.");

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
    h("h3", {}, _("On the board")),
    h(
      "ul",
      { class: "examples legend" },
      example(["."], _("Put a lamp here"), "target", "wants-light"),
      example(["."], _("Put a cross here"), "target", "wants-none"),
      example(["."], _("The reason"), "reason"),
      example(["."], _("A lamp that a what-if supposes"), "supposed"),
      example(["."], _("A cell that it rules out"), "ruled-out"),
      example(["."], _("Where something fails"), "trouble"),
      example(["."], _("A cell that was not read surely"), "doubt"),
      example(["."], _("A mark that was not read surely"), "doubt-mark"),
    ),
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
    ["S", _("To the hard step")],
    ["B", _("Step back")],
    ["C", _("Check")],
    ["+", _("Zoom in")],
    ["-", _("Zoom out")],
  ];
}

/** @param {Cells} cells One row. @param {string} text @param {Note[]} notes */
function example(cells, text, ...notes) {
  const row = survey(cells).lightings[0].map((lighting, c) => {
    const element = h("div");
    paint(element, [0, c], cells[0][c], lighting, notes);
    element.ariaLabel = null;
    return element;
  });
  return h("li", {}, h("div", { class: "example", "aria-hidden": "true" }, ...row), h("span", {}, text));
}
