// How one cell looks, and what a screen reader says of it. Each state has a shape as well as a colour.

/** @import { Cell, Role } from "../types.js" */
/** @import { Lighting } from "../model/light.js" */
import { fill, h, icon } from "../dom.js";
import { _ } from "../language.js";
import { BLOCK, CROSS, isOpen, LAMP, OPEN } from "../model/cells.js";

/**
 * @typedef {Role | "spoken" | "doubt" | "doubt-mark" | "asked" | "wants-light" | "wants-none" | "loose" | "changed"} Note
 * @typedef {Partial<Record<Note, Cell[]>>} Notes  What is pointed out on the board.
 */

/**
 * A label says "lamp" or "cross" only of a cell that has one, since scripts go by those words.
 * @type {Partial<Record<Note, () => string>>}
 */
const SYMBOLS = {
  loose: () => _("loose"),
  doubt: () => _("not read surely"),
  "doubt-mark": () => _("its mark was not read surely"),
  asked: () => _("asked about"),
  reason: () => _("look here"),
  other: () => _("look here"),
  place: () => _("possible"),
  "other-place": () => _("possible"),
  target: () => _("to be marked"),
  "wants-light": () => _("with a light"),
  "wants-none": () => _("with an X"),
  wrong: () => _("wrong"),
  trouble: () => _("in conflict"),
  supposed: () => _("supposed"),
  "ruled-out": () => _("ruled out"),
};

/** @type {WeakMap<Element, string>} */
const painted = new WeakMap();

/** @param {HTMLElement} element @param {Cell} cell @param {string} value @param {Lighting} lighting @param {Note[]} notes */
export function paint(element, [r, c], value, lighting, notes) {
  const state = JSON.stringify([value, lighting, notes]);
  if (painted.get(element) === state) return;
  painted.set(element, state);

  const isBroken = lighting.clashes || lighting.clue === "overfull";
  const states = {
    open: isOpen(value),
    block: !isOpen(value),
    lamp: value === LAMP,
    cross: value === CROSS,
    lit: lighting.isLit,
    "lit-row": lighting.inRow > 0,
    "lit-column": lighting.inColumn > 0,
    "clash-row": lighting.joinsInRow,
    "clash-column": lighting.joinsInColumn,
    met: lighting.clue === "met",
    broken: isBroken,
  };
  const classes = Object.entries(states).flatMap(([name, isOn]) => (isOn ? [name] : []));
  const symbols = classes.filter((name) => ["lamp", "cross", "met"].includes(name));
  symbols.push(...notes.filter((note) => note in SYMBOLS), ...(isBroken ? ["broken"] : []));
  element.className = ["cell", ...classes, ...notes].join(" ");
  fill(element, lighting.clue && value, ...symbols.map(icon));

  const words = [...described(value, lighting), ...notes.flatMap((note) => SYMBOLS[note]?.() ?? [])].join(", ");
  element.ariaLabel = _("Row {row} column {column}: {state}", { row: r + 1, column: c + 1, state: words });
}

/** @param {string} value @returns {string} */
export function nameOf(value) {
  const names = { [OPEN]: _("Open cell"), [BLOCK]: _("Block"), [LAMP]: _("Lamp"), [CROSS]: _("Cross") };
  return Object(names)[value] ?? value;
}

/** A value as the clean board shows it, to stand beside a tile. @param {string} value */
export function tileFace(value) {
  const mark = value === LAMP ? icon("lamp") : value === CROSS && icon("cross");
  const attributes = { class: `face ${isOpen(value) ? "is-open" : ""}`, role: "img", "aria-label": nameOf(value) };
  return h("span", attributes, isOpen(value) ? mark : value !== BLOCK && value);
}

/** @param {string} value @param {Lighting} lighting */
function described(value, { clue, clashes, isLit }) {
  if (value === BLOCK) return [_("block")];
  if (clue === "met") return [_("clue {number}", { number: value }), _("met")];
  if (clue === "overfull") return [_("clue {number}", { number: value }), _("overfull")];
  if (clue) return [_("clue {number}", { number: value })];
  if (value === LAMP) return [_("lamp"), clashes ? _("shines on another") : _("lit")];
  return [value === CROSS ? _("cross") : _("empty"), isLit ? _("lit") : _("dark")];
}
