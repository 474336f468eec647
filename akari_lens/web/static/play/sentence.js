// A sentence that points: its words take the colours of their cells, and a screen reader gets coordinates instead.

/** @import { Stage } from "../types.js" */
import { h } from "../dom.js";

/** @param {Stage} stage */
export function spoken({ text, phrases }) {
  const shown = phrases.map(({ words, role }) => (role ? h("b", { "data-role": role }, words) : words));
  return h("p", { class: "sentence" }, h("span", { "aria-hidden": "true" }, ...shown), unseen(text));
}

/** For screen readers only. @param {string} text */
export const unseen = (text) => h("span", { class: "unseen" }, text);
