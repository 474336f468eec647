// The choice among several boards of one picture, PDF or text.

/** @import { FoundBoard, Screen, Source } from "../types.js" */
/** @import { Route } from "../navigation.js" */
import { thumbnail } from "../board/canvases.js";
import { button, h, iconButton, svg } from "../dom.js";
import { downloadAll } from "../downloads.js";
import { _, ngettext } from "../language.js";
import { cellsOf } from "../model/cells.js";
import { cornersOf, middleOf } from "../model/geometry.js";
import { go, refresh } from "../navigation.js";
import { bringBack, gameOf, removeBoard, removedFrom, savedGameOf } from "../readings.js";
import { bar, entry, progressOf, sizeOf } from "./parts.js";
import { pageChoice, photo } from "./photo.js";

/** @param {Source} source @param {Route} route @returns {Screen} */
export function boardsScreen(source, { page = (source.boards[0] ?? source.removed?.[0])?.page ?? 1, notes = [] }) {
  const boards = source.boards.filter((found) => (found.page ?? 1) === page);
  const play = (/** @type {FoundBoard} */ found) => go({ screen: "play", key: gameOf(source, found).key });

  const entries = boards.map((found, index) => {
    const saved = savedGameOf(source, found);
    const name = _("Board {number}", { number: index + 1 });
    const details = saved ? progressOf(saved) : sizeOf(found.rows);
    const choice = entry(thumbnail(cellsOf(found)), name, details, () => play(found));
    const bin = iconButton("delete", _("Remove number {number}", { number: index + 1 }), () => remove(source, found));
    return h("li", {}, choice, source.isPicture && bin);
  });
  const picture = !source.isPicture
    ? null
    : photo(source, page, (drawing, width, height) => {
        const radius = Math.max(width, height) / 28;
        drawing.append(...boards.map((found, index) => outline(found, index + 1, radius, () => play(found))));
      });
  const removed = removedFrom(source, page).length;
  const restore = () => {
    bringBack(source, page);
    refresh();
  };
  const lost = ngettext("Bring back {count} removed board", "Bring back {count} removed boards", removed);
  const placeCorners = () => go({ screen: "corners", key: source.key, page });
  const element = h(
    "div",
    { class: picture ? "picking" : "listing" },
    bar(_("Choose a board"), pageChoice(source, "boards", page)),
    picture?.element,
    h(
      "div",
      { class: "below" },
      ...notes.map((note) => h("p", { role: "status" }, note)),
      removed > 0 && button(lost, restore, { class: "bare link" }),
      !boards.length && !removed && h("p", {}, _("No board was found on this page.")),
      h("ul", { class: "boards" }, ...entries),
      h(
        "div",
        { class: "line" },
        picture && button(_("Place the corners"), placeCorners),
        source.boards.length > 0 && button(_("Download all answers"), () => downloadAll([source])),
      ),
    ),
  );
  return { element, close: picture?.close };
}

/** @param {Source} source @param {FoundBoard} found */
function remove(source, found) {
  removeBoard(source, found);
  refresh();
}

/** The buttons under the picture do the same for the keyboard. @param {FoundBoard} found @param {number} number @param {number} radius @param {() => unknown} onclick */
function outline({ nodes }, number, radius, onclick) {
  const [x, y] = middleOf(cornersOf(nodes));
  return svg(
    "g",
    { class: "outline", "aria-hidden": "true", onclick },
    svg("polygon", { points: String(cornersOf(nodes)) }),
    svg("circle", { cx: x, cy: y, r: radius }),
    svg("text", { x, y, "font-size": 1.2 * radius }, String(number)),
  );
}
