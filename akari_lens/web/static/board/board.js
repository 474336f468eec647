// The one playable board: a grid of cells over the flattened picture, in a window with row and column numbers.

/** @import { Cell, Cells, Stage } from "../types.js" */
/** @import { Note, Notes } from "./painting.js" */
import { clamp, fill, h } from "../dom.js";
import { _ } from "../language.js";
import { entries } from "../model/cells.js";
import { survey } from "../model/light.js";
import { paint } from "./painting.js";
import { RULER, Viewport } from "./viewport.js";

const SMALLEST_NUMBERED = 13; // pixels a cell; under it only every fifth line has its number

export class Board {
  /** Whether a finger is down, during which nothing else may move the board. */
  isHeld = false;
  /** The cell that the keyboard is on. @type {Cell} */
  cursor = [0, 0];
  onMove = () => {};
  #observer = new ResizeObserver(() => this.measure());

  /** @param {number} rows @param {number} columns */
  constructor(rows, columns) {
    this.viewport = new Viewport(rows, columns);
    this.cells = times(rows, (r) => times(columns, (c) => this.#newCell([r, c])));
    this.cells[0][0].tabIndex = 0;
    this.picture = h("canvas", { "aria-hidden": "true" });
    this.runs = h("div", { "aria-hidden": "true" });
    const lines = this.cells.map((row) => h("div", { role: "row" }, ...row));
    this.grid = h("div", { role: "grid", "aria-label": _("Board") }, ...lines);
    this.numbers = [rows, columns].map((count) => times(count, (index) => h("span", {}, String(index + 1))));
    const [left, top] = this.numbers.map((numbers) => h("div", {}, ...numbers));
    this.element = h(
      "div",
      { class: "board" },
      h("div", { class: "sheet" }, this.picture, this.grid, this.runs),
      h("div", { class: "ruler left", "aria-hidden": "true" }, left),
      h("div", { class: "ruler top", "aria-hidden": "true" }, top),
    );
    // A browser scrolls to a focused cell by itself, which would leave the numbers behind.
    this.element.onscroll = () => this.element.scrollTo(0, 0);
    this.#observer.observe(this.element);
  }

  close() {
    this.#observer.disconnect();
  }

  /** @param {Cells} cells @param {Notes} notes */
  show(cells, notes) {
    /** @type {Note[][][]} */
    const noted = this.cells.map((row) => row.map(() => []));
    for (const [note, places] of Object.entries(notes)) {
      for (const [r, c] of places)
        if (!noted[r][c].some((each) => each === note)) noted[r][c].push(/** @type {Note} */ (note));
    }
    const { lightings } = survey(cells);
    for (const [[r, c], value] of entries(cells)) paint(this.cells[r][c], [r, c], value, lightings[r][c], noted[r][c]);
    const named = [notes.target, notes.wrong, notes.reason, notes.asked].find((each) => each?.length) ?? [];
    for (const [axis, numbers] of this.numbers.entries()) {
      for (const [index, number] of numbers.entries()) {
        number.classList.toggle(
          "named",
          named.some((cell) => cell[axis] === index),
        );
      }
    }
  }

  /** A sentence's rays and rooms, each of which spans several cells. @param {Stage} [stage] */
  draw(stage) {
    const [rays, rooms] = [stage?.rays ?? [], stage?.rooms ?? []];
    fill(this.runs, ...rays.map((run) => spanning(run, "ray")), ...rooms.map((run) => spanning(run, "room")));
  }

  /** @param {Cell[]} cells */
  reveal(cells, mayZoomIn = true) {
    if (this.isHeld || !this.viewport.cell) return;
    this.viewport.reveal(cells, mayZoomIn);
    this.place();
  }

  /** @param {number} factor */
  zoom(factor) {
    this.viewport.zoomTo(Math.round(this.viewport.cell * factor));
    this.place();
  }

  /** @param {Cell} cell */
  focus([r, c]) {
    const { rows, columns } = this.viewport;
    this.cells[clamp(r, 0, rows - 1)][clamp(c, 0, columns - 1)].focus({ preventScroll: true });
  }

  measure() {
    if (!this.element.clientWidth) return;
    const reserved = Number.parseFloat(getComputedStyle(this.element).paddingBottom);
    this.viewport.resize(this.element.clientWidth, this.element.clientHeight, reserved);
    this.place();
  }

  /** Lays the board out as the viewport says. */
  place() {
    const { x, y, cell, rows, columns } = this.viewport;
    const lengths = {
      x: Math.round(x),
      y: Math.round(y),
      cell,
      ruler: RULER,
      width: columns * cell,
      height: rows * cell,
    };
    for (const [name, pixels] of Object.entries(lengths)) this.element.style.setProperty(`--${name}`, `${pixels}px`);
    this.element.classList.toggle("fine", cell < SMALLEST_NUMBERED);
    this.onMove();
  }

  /** @param {Cell} cell */
  #newCell(cell) {
    const element = h("div", { role: "gridcell", tabindex: -1, "data-cell": String(cell) });
    element.style.setProperty("--along", String((cell[0] + cell[1]) / (this.viewport.rows + this.viewport.columns)));
    element.onfocus = () => {
      this.cells[this.cursor[0]][this.cursor[1]].tabIndex = -1;
      element.tabIndex = 0;
      this.cursor = cell;
      this.reveal([cell], false);
    };
    return element;
  }
}

/** @param {Cell[]} run @param {string} kind */
function spanning(run, kind) {
  const [[top, left], [bottom, right]] = [run[0], run[run.length - 1]];
  const element = h("div", { class: `run is-${kind}` });
  for (const [name, cells] of Object.entries({ top, left, down: bottom - top, across: right - left })) {
    element.style.setProperty(`--${name}`, String(cells));
  }
  return element;
}

/** @template T @param {number} count @param {(index: number) => T} make */
function times(count, make) {
  return Array.from({ length: count }, (_each, index) => make(index));
}
