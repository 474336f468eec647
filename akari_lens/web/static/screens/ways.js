// Every way to a new puzzle but the start screen's own.

/** @import { Screen } from "../types.js" */
import * as ask from "../ask.js";
import { canWatch } from "../camera/stream.js";
import { button, clamp, h } from "../dom.js";
import { Failure } from "../failure.js";
import { _ } from "../language.js";
import { go, remember } from "../navigation.js";
import { attempt } from "../notices.js";
import { openFiles, openPractice, openText } from "../opening.js";
import { drafts, settings } from "../storage/settings.js";
import { languageChoice, switchTo } from "./languages.js";
import { bar, field, levels } from "./parts.js";
import { showRules } from "./rules.js";
import { hasMouse, pictureInputs } from "./start.js";

const SIDES = [4, 5, 7, 10, 14, 18, 25];
const FEWEST_LINES = 2; // of the text box
const MOST_LINES = 26;

/** @param {string} [opened] The text that was opened from this entry in the history. @returns {Screen} */
export function waysScreen(opened = "") {
  const { camera, file } = pictureInputs();
  const tiles = [
    canWatch("camera") && button(_("Live camera"), () => go({ screen: "camera" }), { icon: "scan" }),
    canWatch("window") && button(_("Watch a window"), () => go({ screen: "window" }), { icon: "window" }),
    !hasMouse() && button(_("Choose a file"), () => file.click(), { icon: "picture" }),
    button(_("Try a sample"), openSample, { icon: "boards" }),
    button(_("How to play"), showRules, { icon: "hint" }),
  ];
  const privacy =
    ask.place === "server"
      ? _("Your pictures go only to your own computer.")
      : _("Your pictures never leave this device.");
  const below = h(
    "div",
    { class: "below" },
    h("div", { class: "tiles" }, ...tiles),
    h("section", { class: "card" }, h("h2", {}, _("Practice")), practiceForm()),
    h("section", { class: "card" }, textForm(opened)),
    h("p", { class: "quiet" }, privacy),
  );
  return {
    element: h("div", { class: "listing ways" }, bar(_("New puzzle"), languageChoice(switchTo)), below, camera, file),
  };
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

/** Text that has not been opened yet stays in the box, in this tab. @param {string} opened */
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
