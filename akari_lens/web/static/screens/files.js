// The choice among several files that were given at once.

/** @import { Screen } from "../types.js" */
/** @import { Route } from "../navigation.js" */
import { h, icon } from "../dom.js";
import { _ } from "../language.js";
import { go } from "../navigation.js";
import * as games from "../storage/games.js";
import { bar, entry, progressOf, thumbnailOf } from "./parts.js";

/** @param {NonNullable<Route["files"]>} files @returns {Screen} */
export function filesScreen(files) {
  const rows = files.map(({ name, route, notes }) => {
    if (!route) return h("li", { class: "warning" }, notes[0].includes(name) ? notes[0] : `${name}: ${notes[0]}`);
    const saved = games.get(route.key ?? "");
    const open = () => go(route);
    if (saved) return h("li", {}, entry(thumbnailOf(saved), name, progressOf(saved), open));
    const details = route.screen === "corners" ? _("Place the corners") : _("Choose a board");
    return h("li", {}, entry(icon("picture"), name, details, open));
  });
  return { element: h("div", { class: "listing" }, bar(_("Choose a file")), h("ul", { class: "below" }, ...rows)) };
}
