// What is needed only now and then in a game.

/** @import { Point } from "../types.js" */
/** @import { Game } from "../model/game.js" */
/** @import { Table } from "./table.js" */
import * as ask from "../ask.js";
import { button, h, icon } from "../dom.js";
import { downloadAnswer, downloadHint } from "../downloads.js";
import { _ } from "../language.js";
import { idOf, withoutMarks } from "../model/cells.js";
import { cornersOf } from "../model/geometry.js";
import { go, showDialog } from "../navigation.js";
import { tell } from "../notices.js";
import { languageChoice, switchTo } from "../screens/languages.js";
import { showRules } from "../screens/rules.js";
import * as sources from "../storage/sources.js";

/** @param {Table} table */
export async function showMenu(table) {
  const { game, coach } = table;
  const { place } = game.saved;
  const source = place && (await sources.get(place.source));
  const { lesson } = coach;
  const hasOthers = source && (source.boards.length > 1 || source.pages > 1 || source.removed?.length);
  /** @param {"solve" | "toNextLamp"} name */
  const help = (name) => () => {
    table.setCorrecting(false);
    coach[name]();
  };
  /** @param {string} label @param {string} icon @param {() => unknown} action */
  const item = (label, icon, action) => ({ label, icon, action });
  // A copy or a link would hand a guess on as fact.
  const isSure = !game.isUncertain && !game.doubtful.length;
  const confirmFirst = () => {
    table.setCorrecting(true);
    coach.remark = { lines: [_("Some of the puzzle was not read surely. Confirm it, and then try again.")] };
    table.show();
  };
  const items = [
    item(_("Restart"), "restart", () => table.restart()),
    item(_("To the next lamp"), "bulb", help("toNextLamp")),
    item(_("How to play"), "hint", showRules),
    item(_("Correct the puzzle"), "edit", () => table.setCorrecting(true)),
    table.hasPicture && item(_("Place the corners"), "scan", () => placeCorners(game)),
    hasOthers &&
      item(_("Other boards"), "boards", () => go({ screen: "boards", key: source.key, page: place.page ?? 1 })),
    item(_("Download the answer"), "download", () => downloadAnswer(table)),
    lesson?.step.number && item(_("Download this hint"), "download", () => downloadHint(table, lesson)),
    item(_("Copy the puzzle"), "copy", isSure ? () => copyPuzzle(game) : confirmFirst),
    !isSure && item(_("Open on puzz.link"), "link", confirmFirst),
  ].flatMap((each) => (each ? [each] : []));

  /** @type {(() => unknown) | undefined} */
  const chosen = await showDialog(_("Menu"), (close) => [
    h(
      "div",
      { class: "menu" },
      ...items.map(({ label, icon, action }) => button(label, () => close(action), { icon })),
      isSure && puzzlink(game),
    ),
    // It spoils the puzzle, so no slip from another item should reach it.
    h(
      "div",
      { class: "line menu-end" },
      languageChoice((code) => close(() => switchTo(code))),
      button(_("Solve"), () => close(help("solve")), { icon: "solve" }),
    ),
  ]);
  chosen?.();
}

/** As board text. A page on the local network has no clipboard, so there the text is shown. @param {Game} game */
export async function copyPuzzle({ cells }) {
  const text = withoutMarks(cells).join("\n");
  try {
    await navigator.clipboard.writeText(text);
    tell(_("The puzzle was copied."));
  } catch {
    const box = h("textarea", { readonly: true, autofocus: true, rows: cells.length, "aria-label": _("Board") }, text);
    box.onfocus = () => box.select();
    await showDialog(_("Copy the puzzle"), () => [box]);
  }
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
  const link = h("a", attributes, icon("link"), _("Open on puzz.link"));
  ask.call("open", { text: idOf(game.cells) }).then(({ boards }) => {
    link.href = boards[0].puzzlink;
    link.removeAttribute("aria-disabled");
  }, console.error);
  return link;
}
