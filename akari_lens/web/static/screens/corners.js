// Reads a grid between corners that the player has placed. An earlier game of it is kept, and its marks come along.

/** @import { Screen, Source } from "../types.js" */
/** @import { Route } from "../navigation.js" */
import * as ask from "../ask.js";
import { button, enable, fill, h, iconButton } from "../dom.js";
import { sentenceFor } from "../failure.js";
import { _ } from "../language.js";
import { go, remember, stay } from "../navigation.js";
import { adopt, savedGameOf } from "../readings.js";
import * as games from "../storage/games.js";
import * as sources from "../storage/sources.js";
import { addHandles } from "./handles.js";
import { bar } from "./parts.js";
import { pageChoice, photo } from "./photo.js";
import { sizeFields, sizeFrom } from "./size.js";
import { Zoom } from "./zoom.js";

const INSET = 0.15; // of the picture, where the handles start
const ZOOM_STEP = 2;

/** @param {Source} source @param {Route} route @returns {Screen} */
export function cornersScreen(source, { page = 1, corners: given, size: typed, game: earlier, notes = [] }) {
  const corners = structuredClone(given) ?? [];
  /** @type {Zoom | undefined} */
  let zoom;
  const picture = photo(source, page, (drawing, width, height) => {
    const [left, top, right, bottom] = [INSET * width, INSET * height, (1 - INSET) * width, (1 - INSET) * height];
    if (!corners.length) corners.push([left, top], [right, top], [right, bottom], [left, bottom]);
    zoom = new Zoom(drawing);
    addHandles(zoom, corners, [width, height], () => remember({ corners }));
  });
  const counts = sizeFields(typed);
  counts.element.oninput = () => remember({ size: counts.typed() });
  const message = h("div", { id: "message", role: "alert", tabindex: 0 });
  const say = (/** @type {string[]} */ ...lines) => fill(message, ...lines.map((line) => h("p", {}, line)));
  const submit = h("button", { class: "primary" }, _("Read this grid"));

  /** @param {Event} event */
  async function read(event) {
    event.preventDefault();
    if (!corners.length || submit.ariaDisabled === "true") return;
    const isStillHere = stay();
    const refuse = (/** @type {string} */ sentence) => {
      say(sentence);
      if (isStillHere()) remember({ notes: [sentence] });
    };
    enable(submit, false);
    say(_("Reading the puzzle…"));
    try {
      const told = { page, corners: corners.flat(), size: sizeFrom(counts.typed()) };
      const file = await sources.fileOf(source.key);
      const { boards, warnings, error } = await ask.call("read", { name: source.name, ...told }, file);
      if (error) return refuse(error.message);
      if (!isStillHere()) return;
      const found = { ...boards[0], told };
      const isTrial = !["solved", "multiple"].includes(found.status) && !savedGameOf(source, found);
      const saved = await adopt(source, found, games.get(earlier ?? ""));
      if (isTrial) games.save(Object.assign(saved, { isTrial }));
      remember({ notes: [] }); // Back comes here again, for another try
      await go({ screen: "play", key: saved.key, notes: warnings });
    } catch (error) {
      refuse(sentenceFor(error));
    } finally {
      enable(submit, true);
    }
  }

  say(...notes, _("Drag the four rings onto the outer corners of the grid."));
  const cancel = button(_("Cancel"), () => history.back());
  const buttons = h("div", { class: "line" }, cancel, submit);
  const form = h("form", { class: "below", onsubmit: read }, message, counts.element, buttons);
  const heading = bar(
    _("Place the corners"),
    iconButton("zoom-out", _("Zoom out"), () => zoom?.by(1 / ZOOM_STEP), "repeats"),
    iconButton("zoom-in", _("Zoom in"), () => zoom?.by(ZOOM_STEP), "repeats"),
    pageChoice(source, "corners", page),
  );
  return { element: h("div", { class: "picking" }, heading, picture.element, form), close: picture.close };
}
