// The keyboard. screens/rules.js lists these keys for the player.

/** @import { Table } from "./table.js" */
import { ARROWS, isTyping } from "../dom.js";
import { CROSS, LAMP, OPEN } from "../model/cells.js";

/** @param {Table} table @param {Record<string, () => unknown>} actions By key, as in "h" and "ctrl+shift+z". @param {KeyboardEvent} event */
export function onKey(table, actions, event) {
  if (event.altKey || isTyping(event) || document.querySelector("dialog[open]")) return;
  const { board } = table;
  const [[r, c], arrow] = [board.cursor, ARROWS[event.key]];
  const isOnBoard = board.grid.contains(document.activeElement);
  /** @type {Record<string, () => unknown>} */
  const onCell = {
    enter: () => table.tap([r, c], false),
    " ": () => table.tap([r, c], false),
    l: () => table.toggle([r, c], LAMP),
    x: () => table.toggle([r, c], CROSS),
    delete: () => table.toggle([r, c], OPEN),
    backspace: () => table.toggle([r, c], OPEN),
    home: () => board.focus([r, 0]),
    end: () => board.focus([r, Infinity]),
  };
  let action = (isOnBoard && onCell[nameOf(event)]) || actions[nameOf(event)];
  if (arrow && document.activeElement?.id !== "message") {
    action = () => board.focus(isOnBoard ? [r + arrow[0], c + arrow[1]] : [r, c]);
  }
  if (!action) return;
  event.preventDefault();
  action();
}

/** On a Cyrillic keyboard a letter goes by its place. @param {KeyboardEvent} event */
function nameOf({ key, code, ctrlKey, metaKey, shiftKey }) {
  const name = (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
  if (!ctrlKey && !metaKey) return name;
  return shiftKey ? `ctrl+shift+${name}` : `ctrl+${name}`;
}
