// The choice among several files that were given at once, each with what was found in it.

/** @import { SavedGame, Screen, Source } from "../types.js" */
/** @import { Game } from "../model/game.js" */
/** @import { Route } from "../navigation.js" */
import { thumbnail } from "../board/canvases.js";
import { button, h, icon } from "../dom.js";
import { downloadAll, gamesIn } from "../downloads.js";
import { _ } from "../language.js";
import { go } from "../navigation.js";
import * as games from "../storage/games.js";
import * as sources from "../storage/sources.js";
import { bar, entry } from "./parts.js";

/** @param {NonNullable<Route["files"]>} files @returns {Promise<Screen>} */
export async function filesScreen(files) {
  const held = await Promise.all(files.map(({ route }) => heldIn(route?.key ?? "")));
  const rows = files.map(({ name, route, notes }, index) => {
    if (!route) return h("li", { class: "warning" }, notes[0].includes(name) ? notes[0] : `${name}: ${notes[0]}`);
    const boards = held[index] ? gamesIn(held[index]) : [];
    const picture = boards.length ? thumbnail(boards[0].cells) : icon("picture");
    const outcome = boards.length && boards.every((game) => outcomeOf(game) === "solved") ? "solved" : "other";
    return h(
      "li",
      { "data-outcome": outcome },
      entry(picture, name, outcomesOf(boards), () => go(route)),
    );
  });
  const all = [...new Set(held)].flatMap((each) => (each && gamesIn(each).length ? [each] : []));
  const download = button(_("Download all answers"), () => downloadAll(all), { icon: "download", class: "primary" });
  const below = h("div", { class: "below" }, all.length > 0 && download, h("ul", { class: "files" }, ...rows));
  return { element: h("div", { class: "listing" }, bar(_("Choose a file")), below) };
}

/** @param {string} key Of a source or a game. @returns {Promise<Source | SavedGame | undefined>} */
async function heldIn(key) {
  const saved = games.get(key);
  return saved && !saved.place ? saved : sources.get(saved?.place?.source ?? key);
}

/** @param {Game} game */
function outcomeOf({ isUncertain, status }) {
  if (isUncertain) return "uncertain";
  return status && status !== "uncertain" ? status : "corrected";
}

/** As in "Solved", or "Solved: 3 · Unsure: 1". @param {Game[]} boards */
function outcomesOf(boards) {
  const names = {
    solved: _("Solved"),
    uncertain: _("Unsure"),
    multiple: _("Several solutions"),
    unsolvable: _("No solution"),
    timeout: _("Out of time"),
    corrected: _("Corrected"),
  };
  const outcomes = boards.map(outcomeOf);
  const counted = Object.entries(names).flatMap(([outcome, name]) => {
    const count = outcomes.filter((each) => each === outcome).length;
    return count ? [boards.length > 1 ? `${name}: ${count}` : name] : [];
  });
  return counted.join(" · ") || _("No puzzle found");
}
