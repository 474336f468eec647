// What floats over the viewfinder's picture: one sentence, and the buttons.

/** @import { Stage } from "../types.js" */
/** @import { Help } from "./help.js" */
/** @import { Features, Kind } from "./stream.js" */
import { button, enable, fill, h, iconButton } from "../dom.js";
import { _ } from "../language.js";
import { spoken } from "../play/sentence.js";

const SETTLING = 350; // milliseconds for which advice must hold, or it would flicker and a screen reader would gabble

/**
 * @typedef {"hint" | "earlier" | "check" | "solution" | "play" | "photo" | "next" | "torch" | "zoom" | "change" | "again"} Name
 * @typedef {{hasFrames?: boolean, hasFailed?: boolean, hasOthers?: boolean, help?: Help}} State  The help is a taken board's.
 */

export class Controls {
  #said = h("div", { class: "said", role: "status" });
  /** @type {(Stage | string)[]} */
  #sentences = [];
  #shown = "";
  #timer = 0;
  #buttons;

  /** @param {Kind} kind @param {Record<Name, () => unknown>} actions */
  constructor(kind, actions) {
    const isCamera = kind === "camera";
    const buttons = {
      next: button(_("Next board"), actions.next, { class: "for-keys" }),
      torch: iconButton("torch", _("Torch"), actions.torch),
      zoom: button("2×", actions.zoom, { class: "bare", "aria-label": _("Zoom 2×") }),
      change: iconButton(
        isCamera ? "lens" : "window",
        isCamera ? _("Another camera") : _("Another window"),
        actions.change,
      ),
      again: button(isCamera ? _("Try again") : _("Choose a window"), actions.again, { class: "primary" }),
      photo: button(_("Take a photo"), actions.photo, { icon: "camera" }),
      earlier: iconButton("previous", _("Step back"), actions.earlier, "repeats"),
      later: iconButton("next", _("Tell me more"), actions.hint, "repeats"),
      check: button(_("Check"), actions.check, { icon: "check" }),
      solution: button(_("Solution"), actions.solution, { icon: "solve" }),
      play: button(_("Play"), actions.play, { icon: "lamp" }),
      hint: button(_("Hint"), actions.hint, { icon: "hint", class: "primary" }),
    };
    const { next, torch, zoom, change, again, photo, earlier, later, check, solution, play, hint } = buttons;
    const back = iconButton("back", _("Back"), () => history.back());
    const title = h("h1", { tabindex: -1 }, isCamera ? _("Live camera") : _("Watch a window"));
    this.elements = [
      h("header", {}, back, title, next, torch, zoom, change),
      h(
        "footer",
        {},
        h("div", { class: "offers" }, again, photo),
        h("div", { class: "caption" }, earlier, this.#said, later),
        h("div", { class: "actions" }, check, solution, play, hint),
      ),
    ];
    this.#buttons = buttons;
    this.kind = kind;
    this.offer({ hasLenses: !isCamera });
  }

  /** @param {Features} features */
  offer(features) {
    this.#buttons.change.hidden = !features.hasLenses;
    for (const name of /** @type {const} */ (["torch", "zoom"])) {
      this.#buttons[name].hidden = features[name] === undefined;
      this.#buttons[name].ariaPressed = String(features[name] === true);
    }
  }

  /** @param {State} state */
  show({ hasFrames = false, hasFailed = false, hasOthers = false, help }) {
    const state = String([
      hasFrames,
      hasFailed,
      hasOthers,
      Boolean(help),
      help?.command,
      help?.canGoBack,
      help?.overlay?.isLast,
    ]);
    if (this.#shown === state) return;
    this.#shown = state;
    const { next, again, photo, earlier, later, check, solution, play, hint } = this.#buttons;
    for (const each of [hint, check, solution]) enable(each, Boolean(help) && hasFrames);
    enable(play, Boolean(help));
    enable(earlier, Boolean(help?.canGoBack));
    enable(later, !help?.overlay?.isLast);
    check.ariaPressed = String(help?.command === "check");
    solution.ariaPressed = String(help?.command === "solve");
    earlier.hidden = later.hidden = help?.command !== "hint" || !hasFrames;
    next.hidden = !hasOthers;
    again.hidden = !hasFailed;
    photo.hidden = hasFrames ? Boolean(help) : !hasFailed || this.kind === "window";
  }

  /** @param {(Stage | string)[]} sentences @param {boolean} [isAdvice] */
  say(sentences, isAdvice = false) {
    if (sentences.length === this.#sentences.length && sentences.every((each, at) => each === this.#sentences[at]))
      return;
    this.#sentences = sentences;
    clearTimeout(this.#timer);
    const write = () =>
      fill(this.#said, ...sentences.map((each) => (typeof each === "string" ? h("p", {}, each) : spoken(each))));
    if (isAdvice && this.#said.firstChild) this.#timer = setTimeout(write, SETTLING);
    else write();
  }
}
