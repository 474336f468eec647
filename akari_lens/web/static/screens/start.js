// The first screen: one way to a new puzzle, and the saved games.

/** @import { Screen } from "../types.js" */
import * as ask from "../ask.js";
import { button, fill, h, icon } from "../dom.js";
import { sentenceFor } from "../failure.js";
import { _ } from "../language.js";
import { go } from "../navigation.js";
import { showBelow, storageWarning } from "../notices.js";
import { openFiles } from "../opening.js";
import { storage } from "../storage/database.js";
import * as games from "../storage/games.js";
import { taughtAppsButton } from "./apps.js";
import { illustration } from "./rules.js";
import { savedGames } from "./saved.js";

const ILLUSTRATED = [".*.#.", "#2*..", "....1", "*.#.*", "..0.."];

export const hasMouse = () => matchMedia("(hover: hover) and (pointer: fine)").matches;

/** @returns {Screen} */
export function startScreen() {
  const leaving = new AbortController();
  const { camera, file } = pictureInputs();
  const main = hasMouse()
    ? button(_("Choose a file"), () => file.click(), { icon: "picture", class: "primary" })
    : button(_("Take a photo"), () => camera.click(), { icon: "camera", class: "primary" });
  const others = button(_("Other ways to start"), () => go({ screen: "ways" }), { class: "bare link" });
  const welcome = h(
    "div",
    { class: "welcome" },
    illustration(ILLUSTRATED),
    h("h2", {}, _("Stuck on an Akari?")),
    h("p", { class: "quiet" }, _("Show it your puzzle, and play on with hints.")),
  );
  const element = h(
    "div",
    { class: "start" },
    h("h1", { tabindex: -1 }, icon("lamp"), "Akari Lens"),
    storage.isFailing && h("p", { class: "warning" }, storageWarning()),
    !games.list().length && welcome,
    h("div", { class: "begin" }, main, others, camera, file),
    savedGames(leaving.signal),
    taughtAppsButton(),
    offlineStatus(leaving.signal),
  );
  showBelow(engineStatus(leaving.signal), leaving.signal);
  return { element, close: () => leaving.abort() };
}

export function pictureInputs() {
  const camera = fileInput({ id: "camera", accept: "image/*", capture: "environment" });
  return { camera, file: fileInput({ id: "file", multiple: true }) };
}

/** @param {import("../dom.js").Attributes} attributes */
export function fileInput(attributes) {
  const input = h("input", { type: "file", hidden: true, ...attributes });
  input.onchange = () => {
    if (input.files?.length) openFiles([...input.files]);
    input.value = ""; // so that the same file can be chosen again
  };
  return input;
}

/** @param {AbortSignal} signal */
function offlineStatus(signal) {
  const element = h("p", { class: "quiet", role: "status", hidden: ask.place === "server" });
  const sentences = {
    none: "",
    ready: _("The app is ready to work offline."),
    outdated: _("An update is waiting. Close the app’s windows, and open it again."),
  };
  const show = () => fill(element, sentences[ask.engine.copy]);
  ask.engine.events.addEventListener("change", show, { signal });
  show();
  return element;
}

/** @param {AbortSignal} signal */
function engineStatus(signal) {
  const element = h("div", { class: "engine", role: "status" });
  const [label, progress] = [h("p", {}, _("Getting ready…")), h("progress", { "aria-label": _("Getting ready…") })];
  const show = () => {
    const { state, fraction, error } = ask.engine;
    element.hidden = state === "ready";
    if (fraction === null) progress.removeAttribute("value");
    else progress.value = fraction;
    if (state === "starting" && !progress.isConnected) fill(element, label, progress);
    if (state !== "failed") return;
    const retry = button(_("Try again"), () => ask.start().catch(console.error));
    fill(
      element,
      h("p", {}, sentenceFor(error)),
      !["unsupported", "switched-off"].includes(Object(error).code) && retry,
    );
  };
  ask.engine.events.addEventListener("change", show, { signal });
  show();
  return element;
}
