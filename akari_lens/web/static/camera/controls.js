// The viewfinder's elements: the picture, what is said about it, and the buttons.

/** @import { Point } from "../types.js" */
/** @import { Help } from "./help.js" */
/** @import { Kind } from "./stream.js" */
import { button, enable, fill, h, icon, iconButton } from "../dom.js";
import { _ } from "../language.js";

const SETTLING = 350; // milliseconds for which advice must hold, or it would flicker and a screen reader would gabble

/** @typedef {Record<"photo" | "hint" | "check" | "solution" | "play" | "next" | "lens" | "again", () => unknown>} Actions */

export class Controls {
  // Safari gives no frames from a video that is not in the page.
  video = Object.assign(h("video", { playsinline: true, "aria-hidden": "true" }), { muted: true });
  #said = h("div", { class: "said", role: "status", tabindex: 0 });
  #text = "";
  #shown = "";
  #timer = 0;
  #buttons;

  /** @param {Kind} kind @param {Actions} actions */
  constructor(kind, actions) {
    const isCamera = kind === "camera";
    const label = isCamera ? _("What the camera sees") : _("The shared window");
    this.picture = h("canvas", { role: "img", "aria-label": label });
    this.lens = iconButton("lens", isCamera ? _("Another camera") : _("Another window"), actions.lens);
    this.lens.hidden = isCamera;
    this.again = button(isCamera ? _("Try again") : _("Choose a window"), actions.again, { hidden: true });
    this.#buttons = {
      next: button(_("Next board"), actions.next, { class: "bare link", hidden: true }),
      photo: button(_("Take a photo"), actions.photo, { icon: "camera" }),
      hint: button(_("Hint"), actions.hint, { icon: "hint" }),
      check: button(_("Check"), actions.check, { icon: "check" }),
      solution: button(_("Solution"), actions.solution, { icon: "solve" }),
      play: button(_("Play"), actions.play, { icon: "lamp", class: "primary" }),
    };
    const { next, ...tools } = this.#buttons;
    const back = iconButton("back", _("Back"), () => history.back());
    const title = h("h1", { tabindex: -1 }, isCamera ? _("Live camera") : _("Watch a window"));
    this.element = h(
      "div",
      { class: `viewfinder of-${kind}` },
      h("header", { class: "bar" }, back, title, next, this.lens),
      h("div", { class: "stage" }, this.video, this.picture, this.again),
      this.#said,
      h("div", { class: "tools" }, ...Object.values(tools)),
    );
  }

  /** @param {Help | undefined} help Of the chosen board. @param {boolean} hasOthers @param {boolean} hasFrames To show help on. */
  show(help, hasOthers, hasFrames) {
    const state = String([help?.command, help?.nextHint, hasOthers, hasFrames]);
    if (this.#shown === state) return;
    this.#shown = state;
    const { next, hint, check, solution, play } = this.#buttons;
    for (const each of [hint, check, solution]) enable(each, Boolean(help) && hasFrames);
    enable(play, Boolean(help));
    const labels = { nudge: _("Hint"), more: _("More"), step: _("Next step") };
    fill(hint, icon("hint"), labels[help?.nextHint ?? "nudge"]);
    check.ariaPressed = String(help?.command === "check");
    solution.ariaPressed = String(help?.command === "solve");
    next.hidden = !hasOthers;
  }

  /** @param {string[]} sentences @param {boolean} [isAdvice] */
  say(sentences, isAdvice = false) {
    if (this.#text === sentences.join()) return;
    this.#text = sentences.join();
    clearTimeout(this.#timer);
    const write = () => {
      fill(this.#said, ...sentences.map((sentence) => h("p", {}, sentence)));
      this.#said.scrollTop = 0;
    };
    if (isAdvice && this.#said.firstChild) this.#timer = setTimeout(write, SETTLING);
    else write();
  }

  /** Fills the stage with this part of the picture, or else with all of it. @param {Point[]} [points] */
  closeIn(points) {
    const { width, height, clientWidth, clientHeight, style } = this.picture;
    if (!points) return void style.removeProperty("transform");
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const shown = Math.min(clientWidth / width, clientHeight / height);
    const wanted = Math.min(clientWidth / (right - left), clientHeight / (bottom - top));
    const shift = [width - left - right, height - top - bottom].map((twice) => `${Math.round((wanted * twice) / 2)}px`);
    style.transform = `translate(${shift}) scale(${(wanted / shown).toFixed(2)})`;
  }
}
