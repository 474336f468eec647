// Screens and dialogs, each an entry in the browser's history, so that Back and reload do what is expected.

/** @import { Point, Screen } from "./types.js" */
/** @import { Child } from "./dom.js" */
import { fill, h, iconButton } from "./dom.js";
import { _ } from "./language.js";

/**
 * @typedef {object} Route
 * @property {"start" | "ways" | "play" | "boards" | "corners" | "files" | "camera" | "window"} screen
 * @property {string} [key]  Of a game or a source.
 * @property {number} [page]
 * @property {Point[]} [corners]
 * @property {string[]} [size]  The rows and columns, as typed.
 * @property {string} [game]  The key of the game whose corners are placed again.
 * @property {string} [text]  What was opened from the box for text.
 * @property {{name: string, route: Route | null, notes: string[]}[]} [files]
 * @property {string[]} [notes]  What there is to say of the reading.
 */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @type {(route: Route | null) => Promise<Screen>} */
let build;
/** @type {Screen | undefined} */
let screen;
let visits = 0;
/** @type {(() => void) | null} */
let leaveDialog = null;

/** @param {typeof build} builder It gets null for an address that was typed or followed. */
export function begin(builder) {
  build = builder;
  addEventListener("popstate", () => {
    const wasInDialog = leaveDialog !== null;
    leaveDialog?.();
    if (!wasInDialog || !history.state) refresh();
  });
  return refresh();
}

/** Gives a function that tells whether the player is still on this visit to this screen. */
export function stay() {
  const visit = visits;
  return () => visit === visits;
}

/** @param {Route} route @param {boolean} [replace] Whether it takes the place of this entry in the history. */
export function go(route, replace = false) {
  const method = replace || leaveDialog ? "replaceState" : "pushState";
  leaveDialog?.();
  history[method](route, "", location.pathname);
  return refresh();
}

/** Keeps something with this entry in the history, for a reload or a return. @param {Partial<Route>} part */
export function remember(part) {
  history.replaceState({ ...history.state, ...part }, "");
}

/** Puts a puzzle's ID into the address. @param {string} id */
export function nameAddress(id) {
  if (location.hash !== `#${id}`) history.replaceState(history.state, "", `#${id}`);
}

/** Builds the screen that the history names. */
export async function refresh() {
  visits++;
  const isStillWanted = stay();
  document.querySelector("dialog")?.close(); // it belongs to the screen that goes
  screen?.close?.();
  screen = undefined;
  const next = await build(history.state);
  if (!isStillWanted()) return next.close?.();
  screen = next;
  fill(main, next.element);
  main.scrollTo(0, 0);
  main.querySelector("h1")?.focus({ preventScroll: true });
}

/**
 * Resolves, once the dialog's entry has left the history, with what was given to `close`.
 * @template T @param {string} title @param {(close: (choice: T) => void) => Child[]} content
 * @returns {Promise<T | undefined>}
 */
export function showDialog(title, content) {
  if (leaveDialog) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    /** @type {T | undefined} */
    let chosen;
    const close = (/** @type {T | undefined} */ choice) => {
      chosen = choice;
      dialog.close();
    };
    const dismiss = iconButton("close", _("Close"), () => close(undefined));
    const heading = h("header", {}, h("h2", { id: "dialog-title" }, title), dismiss);
    const dialog = h("dialog", { "aria-labelledby": "dialog-title" }, h("div", {}, heading, ...content(close)));
    dialog.onclick = ({ target }) => target === dialog && dialog.close();
    dialog.onclose = () => history.back();
    leaveDialog = () => {
      leaveDialog = dialog.onclose = null;
      dialog.close();
      dialog.remove();
      resolve(chosen);
    };
    history.pushState(history.state, "");
    document.body.append(dialog);
    dialog.showModal();
  });
}
