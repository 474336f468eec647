// The screen on which a game is played: a bar, the board, the panel and the tools.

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

/** A row and a column are two numbers, in any language. @param {unknown} line */
const namesACell = (line) => typeof line === "string" && /\d\D{3,}\d/.test(line);

/** @param {SavedGame} saved @param {string[]} notes @returns {Screen} */
export function playScreen(saved, notes) {
  const table = new Table(saved, notes);
  const { game, board, coach } = table;
  const panel = new Panel(coach);
  /** Asking for help ends the correcting. @param {"hint" | "check" | "doIt" | "toNextLamp" | "toCrux" | "stepBack" | "dismiss"} name */
  const help = (name) => () => {
    table.setCorrecting(false);
    coach[name]();
  };
  const tools = {
    undo: iconButton("undo", _("Undo"), () => game.undo(), "repeats"),
    redo: iconButton("redo", _("Redo"), () => game.redo(), "repeats"),
    check: button(_("Check"), help("check"), { icon: "check", "aria-keyshortcuts": "C" }),
    crux: button(_("Hard step"), help("toCrux"), { icon: "crux", "aria-keyshortcuts": "S" }),
    hint: button(_("Hint"), help("hint"), { icon: "hint", class: "primary", "aria-keyshortcuts": "H" }),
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
    picture.ariaPressed = String(showsPicture);
    board.element.classList.toggle("pictured", showsPicture);
    board.element.classList.toggle("solved", game.isFinished && !game.isGivenUp);
    const namesCells = speech.tone !== "finish" && speech.lines.some(namesACell);
    board.element.classList.toggle("numbered", table.isCorrecting || namesCells);
    element.classList.toggle("tiled", Boolean(speech.form?.querySelector(".tile")));
    element.classList.toggle("correcting", table.isCorrecting);
    element.classList.toggle("busy", coach.turns > 0);
    nameAddress(idOf(game.cells));
  };
  board.onMove = () => {
    const { cell, fitted, largest } = board.viewport;
    zoomIn.hidden = zoomOut.hidden = fitted >= EASY_TO_TAP && cell === fitted;
    board.element.classList.toggle("zoomed", cell > fitted);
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
    escape: help("dismiss"),
  };
  const leaving = new AbortController();
  const { signal } = leaving;
  addEventListener("keydown", (event) => onKey(table, keys, event), { signal });
  games.events.addEventListener("elsewhere", () => games.get(saved.key) !== saved && refresh(), { signal });
  storage.events.addEventListener("recovered", () => table.show(), { signal });
  document.addEventListener("visibilitychange", () => table.clock.tick(), { signal });
  listenForGestures(board, table);
  table.show();
  table.loadPicture().catch(console.error); // the clean board shows instead, and the button tries again

  const close = () => {
    leaving.abort();
    table.close();
  };
  return { element, close };
}
