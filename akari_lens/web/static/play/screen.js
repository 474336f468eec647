// The screen on which a game is played: a bar, the board, the panel and the tools, each of a fixed size.

/** @import { SavedGame, Screen } from "../types.js" */
import { listenForGestures } from "../board/gestures.js";
import { EASY_TO_TAP } from "../board/viewport.js";
import { button, enable, h, iconButton } from "../dom.js";
import { _ } from "../language.js";
import { idOf } from "../model/cells.js";
import { nameAddress, refresh } from "../navigation.js";
import { bar, titleOf } from "../screens/parts.js";
import { storage } from "../storage/database.js";
import * as games from "../storage/games.js";
import { onKey } from "./keys.js";
import { showMenu } from "./menu.js";
import { Panel } from "./panel.js";
import { speechAt } from "./speech.js";
import { Table } from "./table.js";

const ZOOM_STEP = 1.5;

/** @param {SavedGame} saved @param {string[]} notes @returns {Screen} */
export function playScreen(saved, notes) {
  const table = new Table(saved, notes);
  const { game, board, coach } = table;
  const panel = new Panel();
  /** Asking for help ends the correcting. @param {"hint" | "check" | "solve" | "doIt" | "toNextLamp" | "toCrux" | "stepBack"} name */
  const help = (name) => () => {
    table.setCorrecting(false);
    coach[name]();
  };
  const tools = {
    undo: button(_("Undo"), () => game.undo(), { icon: "undo", class: "repeats" }),
    redo: button(_("Redo"), () => game.redo(), { icon: "redo", class: "repeats" }),
    restart: button(_("Restart"), () => table.restart(), { icon: "restart" }),
    hint: button(_("Hint"), help("hint"), { icon: "hint", class: "primary", "aria-keyshortcuts": "H" }),
    check: button(_("Check"), help("check"), { icon: "check", "aria-keyshortcuts": "C" }),
    solve: button(_("Solve"), help("solve"), { icon: "solve" }),
  };
  const zoomOut = iconButton("zoom-out", _("Zoom out"), () => board.zoom(1 / ZOOM_STEP), "repeats");
  const zoomIn = iconButton("zoom-in", _("Zoom in"), () => board.zoom(ZOOM_STEP), "repeats");
  const picture = iconButton("picture", _("Show my picture"), () => table.switchPicture());
  const menu = iconButton("more", _("Menu"), () => showMenu(table));
  const element = h(
    "div",
    { class: "play" },
    bar(titleOf(saved), zoomOut, zoomIn, table.hasPicture && picture, menu),
    board.element,
    panel.element,
    h("div", { class: "tools" }, ...Object.values(tools)),
  );

  element.style.setProperty("--tallness", String(Math.max(1, saved.start.length / saved.start[0].length)));

  table.onChange = () => {
    const speech = speechAt(table);
    const { showsPicture } = table;
    panel.show(speech);
    enable(tools.undo, saved.past.length > 0);
    enable(tools.redo, saved.future.length > 0);
    enable(tools.restart, game.hasMarks || game.doubtfulMarks.length > 0);
    picture.ariaPressed = String(showsPicture);
    board.element.classList.toggle("pictured", showsPicture);
    board.element.classList.toggle("solved", speech.tone === "success");
    element.classList.toggle("asking", Boolean(speech.question));
    element.classList.toggle("correcting", table.isCorrecting);
    nameAddress(idOf(game.cells));
  };
  board.onMove = () => {
    const { cell, fitted, largest } = board.viewport;
    zoomIn.hidden = zoomOut.hidden = fitted >= EASY_TO_TAP && cell === fitted;
    enable(zoomOut, cell > fitted);
    enable(zoomIn, cell < largest);
    panel.show(speechAt(table));
  };

  const keys = {
    u: () => game.undo(),
    "ctrl+z": () => game.undo(),
    "ctrl+y": () => game.redo(),
    "ctrl+shift+z": () => game.redo(),
    r: () => table.restart(),
    h: help("hint"),
    d: help("doIt"),
    n: help("toNextLamp"),
    s: help("toCrux"),
    b: help("stepBack"),
    c: help("check"),
    "+": () => board.zoom(ZOOM_STEP),
    "=": () => board.zoom(ZOOM_STEP),
    "-": () => board.zoom(1 / ZOOM_STEP),
    escape: () => table.setCorrecting(false),
  };
  const leaving = new AbortController();
  const { signal } = leaving;
  addEventListener("keydown", (event) => onKey(table, keys, event), { signal });
  games.events.addEventListener("elsewhere", () => games.get(saved.key) !== saved && refresh(), { signal });
  storage.events.addEventListener("recovered", () => table.show(), { signal });
  listenForGestures(board, table);
  table.show();
  table.loadPicture().catch(console.error); // the clean board shows instead, and the button tries again

  const close = () => {
    leaving.abort();
    table.close();
  };
  return { element, close };
}
