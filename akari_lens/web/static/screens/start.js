// The first screen: every way to a new puzzle, and the saved games.

/** @import { Screen } from "../types.js" */
import * as ask from "../ask.js";
import { canWatch } from "../camera/stream.js";
import { button, clamp, fill, h, icon } from "../dom.js";
import { Failure, sentenceFor } from "../failure.js";
import { _ } from "../language.js";
import { go, remember } from "../navigation.js";
import { attempt, showBelow, storageWarning } from "../notices.js";
import { openFiles, openPractice, openText } from "../opening.js";
import { storage } from "../storage/database.js";
import { drafts, settings } from "../storage/settings.js";
import { languageChoice, switchTo } from "./languages.js";
import { field, levels } from "./parts.js";
import { showRules } from "./rules.js";
import { savedGames } from "./saved.js";

const SIDES = [4, 5, 7, 10, 14, 18, 25];
const FEWEST_LINES = 7; // of the text box
const MOST_LINES = 26;

/** @param {string} [opened] The text that was opened from this entry in the history. @returns {Screen} */
export function startScreen(opened = "") {
  const leaving = new AbortController();
  const dropping =
    ask.place === "device" // the app reads no PDF
      ? _("You can also drop or paste a picture.")
      : _("You can also drop or paste a picture or a PDF.");
  const privacy =
    ask.place === "server"
      ? _("Your pictures go only to your own computer.")
      : _("Your pictures never leave this device.");
  const element = h(
    "div",
    { class: "start" },
    h("header", {}, h("h1", { tabindex: -1 }, icon("lamp"), "Akari Lens"), languageChoice(switchTo)),
    storage.isFailing && h("p", { class: "warning" }, storageWarning()),
    h(
      "section",
      { class: "card" },
      h("h2", {}, _("Stuck on an Akari?")),
      h("p", {}, _("Show it your puzzle, and play on with hints. Nothing is given away until you ask.")),
      ...pictureChoices(),
    ),
    h("section", { class: "card" }, h("h2", {}, _("Practice")), practiceForm()),
    h("section", { class: "card" }, textForm(opened)),
    offlineStatus(leaving.signal),
    savedGames(leaving.signal),
    h("p", { class: "quiet" }, dropping, " ", privacy),
  );
  showBelow(engineStatus(leaving.signal), leaving.signal);
  return { element, close: () => leaving.abort() };
}

function pictureChoices() {
  const camera = fileInput({ id: "camera", accept: "image/*", capture: "environment" });
  const file = fileInput({ id: "file", multiple: true });
  const lenses = [
    button(_("Take a photo"), () => camera.click(), { icon: "camera", class: "primary" }),
    canWatch("camera") && button(_("Live camera"), () => go({ screen: "camera" }), { icon: "scan" }),
    canWatch("window") && button(_("Watch a window"), () => go({ screen: "window" }), { icon: "window" }),
  ];
  const others = [
    button(_("Choose a file"), () => file.click()),
    button(_("Try a sample"), openSample),
    button(_("How to play"), showRules, { class: "link" }),
  ];
  return [h("div", { class: "line" }, ...lenses), h("div", { class: "line" }, ...others), camera, file];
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

function openSample() {
  attempt(_("Opening the puzzle…"), async () => {
    const reply = await fetch("sample.jpg").catch(() => null);
    if (!reply?.ok) throw new Failure(_("The sample could not be loaded."));
    openFiles([new File([await reply.blob()], "sample.jpg")]);
  });
}

/** Each choice is remembered. */
function practiceForm() {
  /** @param {string} id @param {string} usual @param {string[][]} options */
  const choice = (id, usual, options) => {
    const chosen = settings.get(id) || usual;
    const items = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
    const select = h("select", { id }, ...items);
    select.onchange = () => settings.set(id, select.value);
    return select;
  };
  const sizes = SIDES.map((side) => [String(side), `${side} × ${side}`]);
  const side = choice("side", "7", sizes);
  const level = choice("level", "easy", Object.entries(levels()));
  const play = button(_("Play"), () => openPractice(Number(side.value), level.value));
  return h("div", { class: "row" }, field(_("Size"), side), field(_("Grade"), level), play);
}

/** Text that has not been opened yet is on every start screen of this tab. @param {string} opened */
function textForm(opened) {
  const text = h("textarea", { id: "link", autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const fit = () => text.setAttribute("rows", String(clamp(text.value.split("\n").length, FEWEST_LINES, MOST_LINES)));
  text.value = drafts.get("text") || opened;
  fit();
  text.oninput = () => {
    drafts.set("text", text.value);
    fit();
  };
  const submit = () => {
    if (!text.value.trim()) return text.focus();
    remember({ text: text.value });
    drafts.set("text", "");
    openText(text.value);
  };
  // A link is one line, so Enter opens it. In board text, Enter starts the next row.
  text.onkeydown = (event) => {
    if (event.key !== "Enter" || !text.value.includes(":")) return;
    event.preventDefault();
    submit();
  };
  return h("div", { class: "row" }, field(_("A link, a game ID or board text"), text), button(_("Open"), submit));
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
