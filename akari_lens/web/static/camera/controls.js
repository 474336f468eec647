// The viewfinder's elements: the picture, what is said about it, and the buttons.

import { button, enable, fill, h, icon, iconButton } from "../dom.js";
import { _ } from "../language.js";
import { DEPTHS } from "./overlay.js";

const SETTLING = 350; // milliseconds for which advice must hold, or it would flicker and a screen reader would gabble

/** @typedef {Record<"photo" | "hint" | "solution" | "play" | "next", () => unknown>} Actions */

export class Controls {
  picture = h("canvas", { role: "img", "aria-label": _("What the camera sees") });
  // Safari gives no frames from a video that is not in the page.
  video = Object.assign(h("video", { playsinline: true, "aria-hidden": "true" }), { muted: true });
  #said = h("div", { class: "said", role: "status", tabindex: 0 });
  #text = "";
  #shown = "";
  #timer = 0;
  #buttons;

  /** @param {Actions} actions */
  constructor({ photo, hint, solution, play, next }) {
    this.#buttons = {
      next: button(_("Next board"), next, { class: "bare link", hidden: true }),
      photo: button(_("Take a photo"), photo, { icon: "camera" }),
      hint: button(_("Hint"), hint, { icon: "hint" }),
      solution: button(_("Solution"), solution, { icon: "solve" }),
      play: button(_("Play"), play, { icon: "lamp", class: "primary" }),
    };
    const { next: nextBoard, ...tools } = this.#buttons;
    const back = iconButton("back", _("Back"), () => history.back());
    this.element = h(
      "div",
      { class: "viewfinder" },
      h("header", { class: "bar" }, back, h("h1", { tabindex: -1 }, _("Live camera")), nextBoard),
      h("div", { class: "stage" }, this.video, this.picture),
      this.#said,
      h("div", { class: "tools" }, ...Object.values(tools)),
    );
  }

  /** @param {{hasBoard: boolean, hasOthers: boolean, hints?: number}} state The hints are as in an overlay. */
  show(state) {
    if (this.#shown === JSON.stringify(state)) return;
    this.#shown = JSON.stringify(state);
    const { next, hint, solution, play } = this.#buttons;
    const { hasBoard, hasOthers, hints } = state;
    for (const each of [hint, solution, play]) enable(each, hasBoard);
    fill(hint, icon("hint"), !hints ? _("Hint") : hints < DEPTHS.length ? _("More") : _("Next step"));
    solution.setAttribute("aria-pressed", String(hints === 0));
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
}
