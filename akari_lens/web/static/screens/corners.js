// Reads a grid between corners that the player has placed. An earlier game of it is kept, and its marks come along.

/** @import { FoundBoard, SavedGame, Screen, Source } from "../types.js" */
/** @import { Route } from "../navigation.js" */
import * as ask from "../ask.js";
import { button, enable, fill, h } from "../dom.js";
import { sentenceFor } from "../failure.js";
import { _ } from "../language.js";
import { at, entries, isOpen } from "../model/cells.js";
import { Game } from "../model/game.js";
import { go, stay } from "../navigation.js";
import { gameOf } from "../opening.js";
import * as games from "../storage/games.js";
import * as sources from "../storage/sources.js";
import { addHandles } from "./handles.js";
import { bar } from "./parts.js";
import { coincide, overlap, pageChoice, photo } from "./photo.js";

const MOST_LINES = 128; // as MAX_CELLS in requests.py allows
const INSET = 0.15; // of the picture, where the handles start

/** @param {Source} source @param {Route} route @param {string[]} notes @returns {Screen} */
export function cornersScreen(source, { page = 1, corners: given, game: earlier }, notes) {
  const corners = structuredClone(given) ?? [];
  const picture = photo(source, page, (drawing, width, height) => {
    const [left, top, right, bottom] = [INSET * width, INSET * height, (1 - INSET) * width, (1 - INSET) * height];
    if (!corners.length) corners.push([left, top], [right, top], [right, bottom], [left, bottom]);
    addHandles(drawing, corners, width, height);
  });
  const counts = ["rows", "columns"].map((id) => h("input", { id, inputmode: "numeric", placeholder: _("auto") }));
  const field = (/** @type {string} */ label, /** @type {HTMLElement} */ input) =>
    h("div", { class: "field" }, h("label", { for: input.id }, label), input);
  const message = h("div", { id: "message", role: "alert", tabindex: 0 });
  const say = (/** @type {string[]} */ ...lines) => fill(message, ...lines.map((line) => h("p", {}, line)));
  const submit = h("button", { class: "primary" }, _("Read this grid"));

  /** @param {Event} event */
  async function read(event) {
    event.preventDefault();
    if (!corners.length || submit.ariaDisabled === "true") return;
    const size = counts.some(({ value }) => value.trim()) ? counts.map(({ value }) => Number(value)) : undefined;
    if (size?.some((count) => !Number.isInteger(count) || count < 1 || count > MOST_LINES)) {
      return say(_("Give both the rows and the columns, from 1 to {most}, or neither.", { most: MOST_LINES }));
    }
    const isStillHere = stay();
    enable(submit, false);
    say(_("Reading the puzzle…"));
    try {
      const request = { name: source.name, page, corners: corners.flat(), size };
      const { boards, warnings, error } = await ask.call("read", request, await sources.fileOf(source.key));
      if (error) return say(error.message);
      if (!isStillHere()) return;
      const saved = await adopt(source, boards[0], games.get(earlier ?? ""));
      await go({ screen: "play", key: saved.key }, { notes: warnings, replace: true });
    } catch (error) {
      say(sentenceFor(error));
    } finally {
      enable(submit, true);
    }
  }

  say(...notes, _("Drag the four rings onto the outer corners of the grid."));
  const cancel = button(_("Cancel"), () => history.back());
  const fields = h("div", { class: "row" }, field(_("Rows"), counts[0]), field(_("Columns"), counts[1]));
  const form = h(
    "form",
    { class: "below", onsubmit: read },
    message,
    fields,
    h("div", { class: "choices" }, cancel, submit),
  );
  const heading = bar(_("Place the corners"), pageChoice(source, "corners", page));
  return { element: h("div", { class: "picking" }, heading, picture.element, form), close: picture.close };
}

/** The new reading takes the old one's place among the source's boards. @param {Source} source @param {FoundBoard} found @param {SavedGame} [earlier] */
async function adopt(source, found, earlier) {
  const index = source.boards.findIndex((other) => other.page === found.page && overlap(other.nodes, found.nodes));
  source.boards[index < 0 ? source.boards.length : index] = found;
  await sources.save(source);
  const saved = gameOf(source, found);
  if (earlier?.place && !saved.past.length && coincide(earlier.place.nodes, found.nodes)) {
    const played = entries(new Game(earlier).cells).filter(
      ([cell, value]) => isOpen(value) && value !== at(earlier.start, cell),
    );
    new Game(saved, () => games.save(saved)).play(played);
  }
  return saved;
}
