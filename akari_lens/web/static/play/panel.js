// The panel under the board. It grows upwards into room that the board leaves, so nothing moves under a finger.

/** @import { Coach } from "./coach.js" */
/** @import { Speech } from "./speech.js" */
import { button, enable, fill, h, iconButton } from "../dom.js";
import { _ } from "../language.js";
import { spoken, unseen } from "./sentence.js";

const MOST_OFFERS = 3;

export class Panel {
  /** @type {Speech} */
  #speech = { lines: [] };
  #said = "";
  #text = h("div", { id: "message", role: "status", tabindex: 0 });
  #buttons = Array.from({ length: MOST_OFFERS }, (_each, index) =>
    button("", () => this.#speech.offers?.[index]?.[1]()),
  );
  #offers = h("div", { class: "offers" }, ...this.#buttons);
  #form = h("div", { class: "form" });
  #dots = h("div", { class: "dots", "aria-hidden": "true" });

  /** @param {Coach} coach */
  constructor(coach) {
    this.back = iconButton("previous", _("Step back"), () => coach.stepBack(), "repeats");
    this.next = iconButton("next", _("Tell me more"), () => coach.stepOn(), "repeats");
    this.doIt = button(_("Do it for me"), () => coach.doIt(), { class: "bare link" });
    this.pager = h("div", { class: "pager" }, this.doIt, this.back, this.#dots, this.next);
    const parts = [this.#text, this.#form, this.#offers, this.pager];
    this.element = h("section", { class: "panel", "aria-label": _("Help"), tabindex: -1 }, ...parts);
  }

  /** @param {Speech} speech */
  show(speech) {
    const { title, lines, aside, unshown, offers = [], tone, lesson, form } = speech;
    const focused = this.element.contains(document.activeElement) ? document.activeElement : null;
    this.#speech = speech;
    this.element.dataset.tone = tone ?? (title || lines.length || offers.length || form ? "" : "idle");
    this.#offers.hidden = !offers.length;
    this.#form.hidden = !form;
    if (form !== this.#form.firstChild) fill(this.#form, form);
    this.#page(lesson);
    for (const [index, control] of this.#buttons.entries()) {
      const label = offers[index]?.[0];
      if (control.textContent !== label) control.textContent = label ?? "";
      control.hidden = label === undefined;
      control.classList.toggle("primary", offers[index] !== undefined && offers[index] === speech.main);
      control.classList.toggle("vacant", label === "");
    }
    if (focused && (!focused.isConnected || focused.closest("[hidden], .vacant"))) this.element.focus(); // where the arrows work

    const said = JSON.stringify([title, lines, aside, unshown]);
    if (said === this.#said) return; // or a screen reader would say it again
    this.#said = said;
    const news = lines.map((line) => (typeof line === "string" ? h("p", {}, line) : spoken(line)));
    const quiet = aside && h("p", { class: "quiet" }, aside);
    fill(this.#text, title && h("h2", {}, title), ...news, quiet, unshown && unseen(unshown));
    this.#text.scrollTop = 0;
  }

  /** @param {Speech["lesson"]} lesson */
  #page(lesson) {
    this.pager.hidden = !lesson;
    if (!lesson) return;
    const { stageIndex, step, showsMove, move } = lesson;
    enable(this.back, stageIndex > 0);
    enable(this.next, !showsMove);
    enable(this.doIt, move.length > 0);
    fill(this.#dots, ...step.stages.map((_stage, index) => h("i", { class: index <= stageIndex && "told" })));
  }
}
