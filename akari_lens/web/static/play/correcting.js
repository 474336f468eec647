// Asks the player what the picture shows, and has it read again with all their answers so far.

/** @import { Cell, Told } from "../types.js" */
/** @import { Table } from "./table.js" */
import * as ask from "../ask.js";
import { closeUp } from "../board/canvases.js";
import { button, h } from "../dom.js";
import { Failure } from "../failure.js";
import { _ } from "../language.js";
import { at, BLOCK, CROSS, isOpen, isSame, LAMP, OPEN } from "../model/cells.js";
import { coincide } from "../model/geometry.js";
import { go, showDialog, stay } from "../navigation.js";
import { adopt } from "../readings.js";
import { sizeButtons, sizeFields, sizeFrom } from "../screens/size.js";
import * as games from "../storage/games.js";
import * as sources from "../storage/sources.js";

const PRINTED = [OPEN, BLOCK, ..."01234"];
const MOST_STRESSED = 2; // answers; with more, none stands out

/** @param {string} value */
function nameOf(value) {
  const names = { [OPEN]: _("Open cell"), [BLOCK]: _("Block"), [LAMP]: _("Lamp"), [CROSS]: _("Cross") };
  return Object(names)[value] ?? value;
}

/** @param {Table} table @param {Cell} cell */
function tileOf({ game, photo }, cell) {
  const picture = photo && game.saved.place && closeUp(photo, game.saved.place.nodes, cell);
  return picture && h("div", { class: "close-up", role: "img", "aria-label": _("This cell in your picture") }, picture);
}

/** The enlarged tile, and every answer, the likely ones first. @param {Table} table @param {Cell} cell @param {string[]} guesses */
export function cellQuestion(table, cell, guesses) {
  const stressed = guesses.slice(0, MOST_STRESSED);
  const answers = [...new Set([...guesses, ...PRINTED, LAMP, CROSS])].map((value) =>
    button(nameOf(value), () => answerCell(table, cell, value), { class: stressed.includes(value) && "primary" }),
  );
  return [tileOf(table, cell), h("div", { class: "answers" }, ...answers)];
}

/** The size as it was read, and each with a line more or less. @param {Table} table */
export function sizeQuestion(table) {
  const { cells } = table.game;
  const near = (/** @type {number} */ count) => [count, count + 1, count - 1].filter(Boolean);
  const sizes = near(cells.length).flatMap((rows) => near(cells[0].length).map((columns) => [rows, columns]));
  const answers = sizes.map((size, index) =>
    button(size.join(" × "), () => answerSize(table, size), { class: index === 0 && "primary" }),
  );
  return [h("div", { class: "answers" }, ...answers)];
}

/** @param {Table} table */
export async function askForSize(table) {
  const fields = sizeFields();
  /** @type {string[] | undefined} */
  const given = await showDialog(_("How many rows and columns?"), (close) => [
    ...sizeButtons((size) => close(size.map(String))),
    fields.element,
    button(_("Read this grid"), () => close(fields.typed())),
  ]);
  const size = given && sizeFrom(given);
  if (size) answerSize(table, size);
}

/** @param {Table} table @param {Cell} cell */
export async function askWhatIsAt(table, cell) {
  const now = isOpen(at(table.game.cells, cell)) ? OPEN : at(table.game.cells, cell);
  const title = _("What is at row {row} column {column}?", { row: cell[0] + 1, column: cell[1] + 1 });
  /** @type {string | undefined} */
  const value = await showDialog(title, (close) => [
    tileOf(table, cell),
    h(
      "div",
      { class: "values" },
      // The focus starts on what is there, so that a second Enter changes nothing.
      ...PRINTED.map((each) =>
        button(nameOf(each), () => close(each), { autofocus: each === now, "aria-current": each === now && "true" }),
      ),
    ),
  ]);
  if (value) answerCell(table, cell, value);
}

/** On a board that is sure, or that cannot be read again, it changes just that cell. @param {Table} table @param {Cell} cell @param {string} value */
function answerCell(table, cell, value) {
  const { game } = table;
  if (!game.isUncertain || !game.read.told) return game.correct(cell, value);
  readAgain(table, ({ settings = [] }) => ({
    settings: [...settings.filter(([other]) => !isSame(other, cell)), [cell, value]],
  }));
}

/** Cells that were counted at another size are other cells. @param {Table} table @param {number[]} size */
function answerSize(table, size) {
  const { cells } = table.game;
  const isAsRead = size[0] === cells.length && size[1] === cells[0].length;
  readAgain(table, ({ settings }) => ({ size, settings: isAsRead ? settings : [] }));
}

/** A reading of the same cells is a move. Any other is a game of its own. @param {Table} table @param {(told: Told) => Told} more */
function readAgain({ game, coach }, more) {
  const isStillHere = stay();
  coach.inTurn(async () => {
    const { place, name, key } = game.saved;
    const source = place && (await sources.get(place.source));
    const file = await sources.fileOf(place?.source ?? "");
    const told = { ...game.read.told, ...more(game.read.told ?? {}) };
    const { boards } = await ask.call("read", { name, ...told }, file);
    if (!source || !isStillHere()) return;
    if (boards.length !== 1) throw new Failure(_("No board was found with that answer. Try placing the corners."));
    const found = { ...boards[0], told };
    if (coincide(place.nodes, found.nodes)) return game.reread(found);
    const saved = await adopt(source, found);
    if (!game.ownMoves.length && saved.key !== key) games.remove(key);
    await go({ screen: "play", key: saved.key }, true);
  });
}
