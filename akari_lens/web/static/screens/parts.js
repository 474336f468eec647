// What several screens have in common.

/** @import { Cells, SavedGame } from "../types.js" */
import { thumbnail } from "../board/canvases.js";
import { h, iconButton } from "../dom.js";
import { _, ngettext } from "../language.js";
import { entries, LAMP } from "../model/cells.js";
import { Game } from "../model/game.js";
import { go } from "../navigation.js";

/** @param {string} title @param {import("../dom.js").Child[]} controls */
export function bar(title, ...controls) {
  const home = iconButton("back", _("New or saved puzzle"), () => go({ screen: "start" }));
  return h("header", { class: "bar" }, home, h("h1", { tabindex: -1 }, title), ...controls);
}

/** @param {string} label @param {HTMLElement} input It has an id. */
export const field = (label, input) => h("div", { class: "field" }, h("label", { for: input.id }, label), input);

/** A line of a list. @param {Element} picture @param {string} title @param {string} details @param {() => unknown} onclick */
export function entry(picture, title, details, onclick) {
  const label = h("span", {}, h("b", {}, title), h("span", { class: "quiet" }, details));
  return h("button", { type: "button", class: "entry", onclick }, picture, label);
}

/** @param {SavedGame} saved */
export const thumbnailOf = (saved) => thumbnail(new Game(saved).cells);

/** @param {Cells} cells */
export const sizeOf = (cells) => `${cells.length} × ${cells[0].length}`;

/** @returns {Record<string, string>} */
export const levels = () => ({ easy: _("Easy"), medium: _("Medium"), hard: _("Hard") });

/** @param {SavedGame} saved */
export function titleOf({ name, level, place, number = 1 }) {
  if (level) return `${levels()[level]} ${number}`;
  if (!name) return _("Puzzle {number}", { number });
  const page = place?.page && place.page > 1 && _("page {number}", { number: place.page });
  const board = place?.told?.board && _("board {number}", { number: place.told.board });
  return [number > 1 ? `${name} (${number})` : name, page, board].filter(Boolean).join(", ");
}

/** @param {SavedGame} saved */
export function progressOf(saved) {
  const game = new Game(saved);
  if (game.isFinished && game.isGivenUp) return _("Solution shown");
  if (game.isFinished) return game.isCorrected ? _("Solved, as corrected") : _("Solved");
  if (!game.hasMarks) return _("Not started");
  return ngettext("{count} lamp", "{count} lamps", entries(game.cells).filter(([, value]) => value === LAMP).length);
}
