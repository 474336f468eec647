// The list of saved games, to go on with or delete.

/** @import { SavedGame } from "../types.js" */
import { place } from "../ask.js";
import { isInstalled } from "../browser.js";
import { button, fill, h, iconButton } from "../dom.js";
import { _, ngettext } from "../language.js";
import { go } from "../navigation.js";
import * as games from "../storage/games.js";
import * as sources from "../storage/sources.js";
import { entry, progressOf, sizeOf, thumbnailOf, titleOf } from "./parts.js";

const SHOWN_AT_FIRST = 5;
const DAY = 24 * 3600 * 1000; // milliseconds

/** @param {AbortSignal} signal It ends with the screen. */
export function savedGames(signal) {
  const element = h("section", { id: "saved" });
  const heading = h("h2", { tabindex: -1 }, _("Your games"));
  let most = SHOWN_AT_FIRST;
  /** A deleted game keeps its row while this screen lasts, so that a second tap cannot meet another game. @type {Map<string, SavedGame>} */
  const deleted = new Map();
  /** What puts each source's files back. Several games may share one. @type {[string, Promise<() => unknown>][]} */
  const removals = [];

  function show() {
    const gone = [...deleted.values()].filter(({ key }) => !games.get(key));
    const all = [...games.list(), ...gone].sort((one, other) => other.played - one.played);
    const items = all.slice(0, most).map((saved) => (gone.includes(saved) ? deletedRow(saved) : row(saved)));
    const more = button(_("Show all {count}", { count: all.length }), showAll, { class: "bare link" });
    element.hidden = !all.length;
    fill(element, heading, expiryWarning(), h("ul", { class: "games" }, ...items), all.length > most && more);
  }

  function showAll() {
    most = Infinity;
    show();
    heading.focus({ preventScroll: true });
  }

  /** @param {SavedGame} saved */
  function row(saved) {
    const bin = iconButton("delete", _("Delete {name}", { name: titleOf(saved) }), () => remove(saved));
    return h("li", { "data-key": saved.key }, entryOf(saved), bin);
  }

  /** @param {SavedGame} saved */
  function deletedRow(saved) {
    const text = h("p", { class: "quiet", id: `deleted-${saved.key}` }, _("The game was deleted."));
    const undo = button(_("Undo"), () => restore(saved), { "aria-describedby": text.id });
    return h("li", { class: "deleted", "data-key": saved.key }, text, undo);
  }

  /** @param {SavedGame} saved */
  function remove(saved) {
    games.remove(saved.key);
    deleted.set(saved.key, saved);
    if (saved.place) removals.push([saved.place.source, sources.removeIfUnplayed(saved.place.source)]);
    showWithFocusOn(saved);
  }

  /** @param {SavedGame} saved */
  async function restore(saved) {
    games.save(saved, saved.played);
    deleted.delete(saved.key);
    for (const [source, removal] of removals) {
      if (source === saved.place?.source) await (await removal)();
    }
    showWithFocusOn(saved);
  }

  /** @param {SavedGame} saved */
  function showWithFocusOn({ key }) {
    show();
    element.querySelector(`[data-key="${key}"]`)?.querySelector("button")?.focus({ preventScroll: true });
  }

  games.events.addEventListener("elsewhere", show, { signal });
  show();
  return element;
}

/** @param {SavedGame} saved */
function entryOf(saved) {
  const details = [sizeOf(saved.start), progressOf(saved), daysAgo(saved.played)].join(" · ");
  return entry(thumbnailOf(saved), titleOf(saved), details, () => go({ screen: "play", key: saved.key }));
}

/** Safari keeps a site's data for good only once that is on the home screen. */
function expiryWarning() {
  if (!navigator.vendor.startsWith("Apple") || isInstalled()) return null;
  const warning = _("This browser deletes saved games after seven days without a visit.");
  const advice = _("Games that you play in the installed app are kept: choose Share, then Add to Home Screen.");
  return h("p", { class: "quiet" }, warning, place === "device" && ` ${advice}`);
}

/** Not Intl.RelativeTimeFormat, which in some browsers has no Uzbek. @param {number} time */
function daysAgo(time) {
  const days = Math.round((new Date().setHours(0, 0, 0, 0) - new Date(time).setHours(0, 0, 0, 0)) / DAY);
  return days < 1 ? _("today") : ngettext("{count} day ago", "{count} days ago", days);
}
