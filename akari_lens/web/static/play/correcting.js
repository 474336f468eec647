// Has the picture read again with the player's word: at another size, or as confirmed, which teaches its tiles.

/** @import { Cells, FoundBoard, Told } from "../types.js" */
/** @import { Game } from "../model/game.js" */
/** @import { Table } from "./table.js" */
import * as ask from "../ask.js";
import { button, h } from "../dom.js";
import { Failure, sentenceFor } from "../failure.js";
import { _ } from "../language.js";
import { cellsOf, differences } from "../model/cells.js";
import { coincide } from "../model/geometry.js";
import { toldOf } from "../model/tiles.js";
import { go, showDialog, stay } from "../navigation.js";
import { adopt } from "../readings.js";
import { sizeButtons, sizeFields, sizeFrom } from "../screens/size.js";
import * as apps from "../storage/apps.js";
import { storage } from "../storage/database.js";
import * as games from "../storage/games.js";
import * as sources from "../storage/sources.js";

const MOST_READINGS = 3;

/** The size as it was read, and each with a line more or less. @param {Table} table */
export function sizeQuestion(table) {
  const { cells } = table.game;
  const near = (/** @type {number} */ count) => [count, count + 1, count - 1].filter(Boolean);
  const sizes = near(cells.length).flatMap((rows) => near(cells[0].length).map((columns) => [rows, columns]));
  const answers = sizes.map((size, index) =>
    button(size.join(" × "), () => answerSize(table, size), { class: index === 0 && "primary" }),
  );
  return h("div", { class: "sizes" }, ...answers);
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

/** A reading of the same cells is a move. Any other is a game of its own. @param {Table} table @param {number[]} size */
function answerSize(table, size) {
  const { game, coach } = table;
  const isStillHere = stay();
  const isAsRead = size[0] === game.cells.length && size[1] === game.cells[0].length;
  if (isAsRead && !table.asksSize) return; // another reading would undo the tiles that were named
  coach.inTurn(async () => {
    const { place, key } = game.saved;
    const source = place && (await sources.get(place.source));
    const told = { ...game.read.told, size, settings: [] };
    const boards = await readAgain(game, told);
    if (!source || !isStillHere()) return;
    if (boards.length !== 1) throw new Failure(_("No board was found with that answer. Try placing the corners."));
    const found = { ...boards[0], told };
    if (coincide(place.nodes, found.nodes)) {
      game.reread(found);
      table.setCorrecting(false); // the legend is of the earlier reading
      return table.setCorrecting(game.isUncertain);
    }
    const saved = await adopt(source, found);
    if (!game.ownMoves.length && saved.key !== key) games.remove(key);
    await go({ screen: "play", key: saved.key }, true);
  });
}

/** The board stands as it is shown, whatever the reader then makes of it. @param {Table} table */
export function confirm(table) {
  const { game, coach } = table;
  const move = game.confirm();
  const { pictured } = game;
  table.setCorrecting(false);
  if (!game.read.told) return;
  coach.inTurn(async () => {
    const found = await readAs(game, pictured).catch((error) => {
      throw new Failure(`${_("The board is confirmed, but its tiles were not remembered.")} ${sentenceFor(error)}`);
    });
    if (!found) return;
    if (move) move.status = found.status;
    if (games.get(game.saved.key) === game.saved) games.save(game.saved);
    if (!found.taught) return;
    await apps.save({ ...found.taught, name: game.saved.name, taught: Date.now() });
    if (!storage.isFailing) table.notes = [_("These tiles are remembered for the next picture of this app.")];
  });
}

/** The reading that has just these cells. Its clusters may have changed since the first. @param {Game} game @param {Cells} cells */
async function readAs(game, cells) {
  const { clusters = [], place } = game.saved;
  const { tiles, settings } = toldOf(clusters, cells);
  const { told } = game.read;
  for (let count = 0; count < MOST_READINGS; count++) {
    const [found] = await readAgain(game, { ...told, tiles, settings, accept: true });
    if (!found || !place || !coincide(place.nodes, found.nodes)) return;
    const misread = differences(cellsOf(found), cells);
    if (!misread.length) return found;
    settings.push(...misread);
  }
}

/** @param {Game} game @param {Told} told @returns {Promise<FoundBoard[]>} */
async function readAgain({ saved: { name, place } }, told) {
  return (await ask.call("read", { name, ...told }, await sources.fileOf(place?.source ?? ""))).boards;
}
