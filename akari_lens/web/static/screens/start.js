// The first screen: every way to a new puzzle, and the saved games.

/** @import { Screen } from "../types.js" */
import * as ask from "../ask.js";
import { isAvailable } from "../camera/viewfinder.js";
import { button, fill, h, icon } from "../dom.js";
import { Failure, sentenceFor } from "../failure.js";
import { _ } from "../language.js";
import { go } from "../navigation.js";
import { attempt, storageWarning } from "../notices.js";
import { openFile, openPractice, openText } from "../opening.js";
import { storage } from "../storage/database.js";
import { languageChoice, switchTo } from "./languages.js";
import { levels } from "./parts.js";
import { showRules } from "./rules.js";
import { savedGames } from "./saved.js";

const SIDES = [4, 5, 7, 10, 14, 18, 25];
const practice = { side: "7", level: "easy" }; // the latest choice

/** @returns {Screen} */
export function startScreen() {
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
      pictureChoices(),
    ),
    savedGames(leaving.signal),
    h("section", { class: "card" }, h("h2", {}, _("Practice")), practiceForm()),
    h("section", { class: "card" }, textForm()),
    h("p", { class: "quiet" }, dropping, " ", privacy),
    engineStatus(leaving.signal),
  );
  return { element, close: () => leaving.abort() };
}

function pictureChoices() {
  const camera = fileInput({ id: "camera", accept: "image/*", capture: "environment" });
  const file = fileInput({ id: "file" });
  return h(
    "div",
    { class: "choices" },
    button(_("Take a photo"), () => camera.click(), { icon: "camera", class: "primary wide" }),
    isAvailable() && button(_("Live camera"), () => go({ screen: "camera" }), { icon: "scan", class: "wide" }),
    button(_("Choose a file"), () => file.click()),
    button(_("Try a sample"), openSample),
    button(_("How to play"), showRules, { class: "bare wide link" }),
    camera,
    file,
  );
}

/** @param {import("../dom.js").Attributes} attributes */
export function fileInput(attributes) {
  const input = h("input", { type: "file", hidden: true, ...attributes });
  input.onchange = () => {
    if (input.files?.length) openFile(input.files[0]);
    input.value = ""; // so that the same file can be chosen again
  };
  return input;
}

function openSample() {
  attempt(_("Opening the puzzle…"), async () => {
    const reply = await fetch("sample.jpg").catch(() => null);
    if (!reply?.ok) throw new Failure(_("The sample could not be loaded."));
    openFile(new File([await reply.blob()], "sample.jpg"));
  });
}

function practiceForm() {
  /** @param {keyof typeof practice} name @param {string} label @param {[string, string][]} options */
  const choice = (name, label, options) => {
    const items = options.map(([value, text]) => h("option", { value, selected: value === practice[name] }, text));
    const select = h("select", { id: name }, ...items);
    select.onchange = () => Object.assign(practice, { [name]: select.value });
    return h("div", { class: "field" }, h("label", { for: name }, label), select);
  };
  return h(
    "div",
    { class: "row" },
    choice(
      "side",
      _("Size"),
      SIDES.map((side) => [String(side), `${side} × ${side}`]),
    ),
    choice("level", _("Grade"), Object.entries(levels())),
    button(_("Play"), () => openPractice(Number(practice.side), practice.level)),
  );
}

function textForm() {
  const text = h("textarea", { id: "link", rows: 2, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const submit = () => (text.value.trim() ? openText(text.value) : text.focus());
  // A link is one line, so Enter opens it. In board text, Enter starts the next row.
  text.onkeydown = (event) => {
    if (event.key !== "Enter" || !text.value.includes(":")) return;
    event.preventDefault();
    submit();
  };
  const label = h("label", { for: "link" }, _("A link, a game ID or board text"));
  return h("div", { class: "row" }, h("div", { class: "field" }, label, text), button(_("Open"), submit));
}

/** It floats, so that its going moves nothing. @param {AbortSignal} signal */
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
    fill(element, h("p", {}, sentenceFor(error)), Object(error).code !== "unsupported" && retry);
  };
  ask.engine.events.addEventListener("change", show, { signal });
  show();
  return element;
}
