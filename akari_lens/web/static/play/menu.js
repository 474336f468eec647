// What is needed only now and then in a game.

/** @import { Point } from "../types.js" */
/** @import { Game } from "../model/game.js" */
/** @import { Offer } from "../notices.js" */
/** @import { Table } from "./table.js" */
import * as ask from "../ask.js";
import { button, h } from "../dom.js";
import { downloadAll, downloadAnswer, downloadHint } from "../downloads.js";
import { _ } from "../language.js";
import { idOf } from "../model/cells.js";
import { cornersOf } from "../model/geometry.js";
import { go, showDialog } from "../navigation.js";
import { languageChoice, switchTo } from "../screens/languages.js";
import { showRules } from "../screens/rules.js";
import * as sources from "../storage/sources.js";

/** @param {Table} table */
export async function showMenu(table) {
  const { game, coach } = table;
  const { place } = game.saved;
  const source = place && (await sources.get(place.source));
  const { lesson } = coach;
  /** @type {Offer[]} */
  const offers = [[_("How to play"), showRules]];
  const hasOthers = source && (source.boards.length > 1 || source.pages > 1);
  if (hasOthers) {
    offers.push([_("Other boards"), () => go({ screen: "boards", key: source.key, page: place.page ?? 1 })]);
  }
  offers.push([_("Correct the puzzle"), () => table.setCorrecting(true)]);
  if (table.hasPicture) offers.push([_("Place the corners"), () => placeCorners(game)]);
  if (lesson?.step.number) offers.push([_("Download this hint"), () => downloadHint(table, lesson)]);
  offers.push([_("Download the answer"), () => downloadAnswer(table)]);
  if (hasOthers) offers.push([_("Download all answers"), () => downloadAll(source)]);

  /** @type {(() => unknown) | undefined} */
  const chosen = await showDialog(_("Menu"), (close) => [
    h("div", { class: "menu" }, ...offers.map(([label, action]) => button(label, () => close(action))), puzzlink(game)),
    languageChoice((code) => close(() => switchTo(code))),
  ]);
  chosen?.();
}

/** It starts from the corners and the size that the player gave, if they gave any. @param {Game} game */
export function placeCorners({ saved: { place, key }, read: { told } }) {
  if (!place) return;
  const given = told?.corners;
  const corners = given
    ? [0, 2, 4, 6].map((x) => /** @type {Point} */ (given.slice(x, x + 2)))
    : cornersOf(place.nodes);
  const size = told?.size?.map(String);
  go({ screen: "corners", key: place.source, page: place.page ?? 1, corners, size, game: key });
}

/** It is dimmed until the engine has written its address. @param {Game} game */
function puzzlink(game) {
  const attributes = { class: "button", target: "_blank", rel: "noreferrer", role: "link", "aria-disabled": "true" };
  const link = h("a", attributes, _("Open on puzz.link"));
  ask.call("open", { text: idOf(game.cells) }).then(({ boards }) => {
    link.href = boards[0].puzzlink;
    link.removeAttribute("aria-disabled");
  }, console.error);
  return link;
}
