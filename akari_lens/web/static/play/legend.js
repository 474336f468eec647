// The board's tiles side by side, each with what it is taken for, and the values that the chosen one can be given.
// An answer changes just the cells that are marked on the board, and no button moves while the legend is open.

/** @import { Cell } from "../types.js" */
/** @import { Table } from "./table.js" */
import { closeUp } from "../board/canvases.js";
import { nameOf, tileFace } from "../board/painting.js";
import { button, enable, fill, h } from "../dom.js";
import { _, ngettext } from "../language.js";
import { at, CROSS, isOpen, LAMP, OPEN } from "../model/cells.js";
import { tilesOf, VALUES } from "../model/tiles.js";
import { sizeQuestion } from "./correcting.js";

const [SMALL, LARGE] = [96, 160]; // pixels of a cell, on a tile's button and close up

export class Legend {
  /** The cells that an answer changes. @type {Cell[]} */
  chosen = [];
  /** The tile that those are of, unless a cell was chosen alone. @type {Cell[] | undefined} */
  #tile;
  /** The cells that were answered alone, and so no longer go with their tile. @type {Set<string>} */
  #apart = new Set();
  #table;
  #tiles;
  #answers;
  #closeUp = h("div", { class: "close-up" });
  #drawn = "";

  /** @param {Table} table */
  constructor(table) {
    const { game, hasPicture } = table;
    this.#table = table;
    this.sizes = sizeQuestion(table);
    this.#tiles = tilesOf(game).map((cells) => {
      const element = button("", () => this.#chooseTile(cells), { class: "tile" });
      return { cells, element, picture: h("canvas"), value: "" };
    });
    this.#answers = VALUES.filter((value) => hasPicture || (value !== LAMP && value !== CROSS)).map((value) => ({
      value,
      element: button(nameOf(value), () => this.#answer(value), { "data-value": value }),
    }));
    const tiles = this.#tiles.map(({ element }) => element);
    const answers = this.#answers.map(({ element }) => element);
    this.element = h(
      "div",
      { class: "legend" },
      tiles.length > 0 && h("div", { class: "tile-list", role: "group", "aria-label": _("Tiles") }, ...tiles),
      hasPicture && this.#closeUp,
      h("div", { class: "answers" }, ...answers),
    );
    const [first] = this.#tiles;
    if (first && this.#isDoubtful(first.cells)) this.#choose(first.cells, first.cells);
  }

  /** @param {Cell} cell */
  chooseCell(cell) {
    const own = this.#tiles.find(({ cells }) => String(cells) === String(cell));
    this.#choose([cell], own?.cells);
    this.#table.show();
    // The focus goes to what is there, so that a second Enter changes nothing.
    if (document.activeElement?.matches(":focus-visible")) {
      this.#answers.find(({ value }) => value === this.#valueOf(this.chosen))?.element.focus();
    }
  }

  show() {
    const { photo, game } = this.#table;
    const nodes = game.saved.place?.nodes;
    for (const tile of this.#tiles) {
      const cells = this.#together(tile.cells);
      const [value, isDoubtful] = [this.#valueOf(cells), this.#isDoubtful(cells)];
      const count = ngettext("{count} cell", "{count} cells", cells.length);
      tile.element.ariaLabel = [nameOf(value), count, isDoubtful && _("not read surely")].filter(Boolean).join(", ");
      tile.element.ariaCurrent = String(tile.cells === this.#tile);
      tile.element.classList.toggle("doubtful", isDoubtful);
      const isNewPicture = photo && nodes && !this.#drawn;
      if (isNewPicture) tile.picture = closeUp(photo, nodes, cells[0], SMALL, 0.04);
      if (isNewPicture || tile.value !== value)
        fill(tile.element, nodes?.length ? tile.picture : null, tileFace(value));
      tile.value = value;
    }
    const [cell] = this.chosen;
    for (const { value, element } of this.#answers) {
      enable(element, Boolean(cell));
      element.ariaCurrent = String(Boolean(cell) && value === this.#valueOf(this.chosen));
    }
    if (!photo || !nodes || this.#drawn === String(cell)) return;
    this.#drawn = String(cell);
    const label = { role: "img", "aria-label": _("This cell in your picture") };
    fill(this.#closeUp, cell && h("div", label, closeUp(photo, nodes, cell, LARGE, 0.5)));
  }

  /** @param {Cell[]} tile */
  #chooseTile(tile) {
    this.#choose(this.#together(tile), tile);
    this.#table.show();
    this.#table.board.reveal(this.chosen, false);
  }

  /** @param {Cell[]} cells @param {Cell[]} [tile] */
  #choose(cells, tile) {
    this.chosen = cells;
    this.#tile = tile;
  }

  /** @param {string} value */
  #answer(value) {
    if (!this.chosen.length) return;
    if (!this.#tile) this.#apart.add(String(this.chosen[0]));
    this.#table.game.name(this.chosen, value);
  }

  /** @param {Cell[]} tile */
  #together(tile) {
    const left = tile.filter((cell) => !this.#apart.has(String(cell)));
    return left.length ? left : tile.slice(0, 1);
  }

  /** A typed board's marks are no part of its puzzle. @param {Cell[]} cells */
  #valueOf([cell]) {
    const value = at(this.#table.game.pictured, cell);
    return isOpen(value) && !this.#table.hasPicture ? OPEN : value;
  }

  /** @param {Cell[]} cells */
  #isDoubtful([cell]) {
    const { doubtful, doubtfulMarks, read } = this.#table.game;
    return [...doubtful, ...doubtfulMarks, ...read.doubts.guessed].map(String).includes(String(cell));
  }
}
