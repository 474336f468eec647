// The list of saved games, to go on with or delete.

/** @import { SavedGame } from "../types.js" */
import { thumbnail } from "../board/canvases.js";
import { button, fill, h, iconButton } from "../dom.js";
import { _, ngettext } from "../language.js";
import { Game } from "../model/game.js";
import { go } from "../navigation.js";
import { tell } from "../notices.js";
import * as games from "../storage/games.js";
import * as sources from "../storage/sources.js";
import { progressOf, titleOf } from "./parts.js";

const SHOWN_AT_FIRST = 4;
const DAY = 24 * 3600 * 1000; // milliseconds

/** @param {AbortSignal} signal It ends with the screen. */
export function savedGames(signal) {
  const element = h("section", { class: "card", id: "saved" });
  const heading = h("h2", { tabindex: -1 }, _("Your games"));
  let most = SHOWN_AT_FIRST;

  function show() {
    const all = games.list();
    const items = all.slice(0, most).map((saved) => h("li", {}, entry(saved), deleteButton(saved)));
    const more = button(_("Show all {count}", { count: all.length }), showAll, { class: "bare link" });
    element.hidden = !all.length;
    fill(element, heading, h("ul", { class: "games" }, ...items), all.length > most && more);
  }

  function showAll() {
    most = Infinity;
    show();
    heading.focus({ preventScroll: true });
  }

  /** @param {SavedGame} saved */
  function deleteButton(saved) {
    return iconButton("delete", _("Delete {name}", { name: titleOf(saved) }), async () => {
      games.remove(saved.key);
      show();
      heading.focus({ preventScroll: true });
      const putPictureBack = saved.place && (await sources.removeIfUnplayed(saved.place.source));
      const undo = async () => {
        await putPictureBack?.();
        games.save(saved, saved.played);
        show();
      };
      tell(_("The game was deleted."), [_("Undo"), undo]);
    });
  }

  games.events.addEventListener("elsewhere", show, { signal });
  show();
  return element;
}

/** @param {SavedGame} saved */
function entry(saved) {
  const details = h("span", { class: "quiet" }, `${progressOf(saved)} · ${daysAgo(saved.played)}`);
  const attributes = { type: "button", class: "entry", onclick: () => go({ screen: "play", key: saved.key }) };
  return h("button", attributes, thumbnail(new Game(saved).cells), h("span", {}, h("b", {}, titleOf(saved)), details));
}

/** Not Intl.RelativeTimeFormat, which in some browsers has no Uzbek. @param {number} time */
function daysAgo(time) {
  const days = Math.round((new Date().setHours(0, 0, 0, 0) - new Date(time).setHours(0, 0, 0, 0)) / DAY);
  return days < 1 ? _("today") : ngettext("{count} day ago", "{count} days ago", days);
}
