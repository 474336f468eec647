// Asks what is printed in one cell.

/** @import { Cell } from "../types.js" */
/** @import { Table } from "./table.js" */
import { closeUp } from "../board/canvases.js";
import { button, h } from "../dom.js";
import { _ } from "../language.js";
import { at, BLOCK, isOpen, OPEN } from "../model/cells.js";
import { showDialog } from "../navigation.js";

/** @param {Table} table @param {Cell} cell */
export async function askWhatIsAt({ game, photo }, cell) {
  const now = isOpen(at(game.cells, cell)) ? OPEN : at(game.cells, cell);
  const choices = [[OPEN, _("Open cell")], [BLOCK, _("Block")], ...[..."01234"].map((digit) => [digit, digit])];
  const picture = photo && game.saved.place && closeUp(photo, game.saved.place.nodes, cell);
  const title = _("What is at row {row} column {column}?", { row: cell[0] + 1, column: cell[1] + 1 });
  /** @type {string | undefined} */
  const value = await showDialog(title, (close) => [
    picture && h("div", { class: "close-up", role: "img", "aria-label": _("This cell in your picture") }, picture),
    h(
      "div",
      { class: "values" },
      // The focus starts on what is there, so that a second Enter changes nothing.
      ...choices.map(([each, label]) =>
        button(label, () => close(each), { autofocus: each === now, "aria-current": each === now && "true" }),
      ),
    ),
  ]);
  if (value) game.correct(cell, value);
}
