// The panel under the board. Its size is fixed and its buttons are kept, so that nothing moves under a finger.

/** @import { Speech } from "./speech.js" */
import { button, fill, h } from "../dom.js";
import { _ } from "../language.js";

const MOST_OFFERS = 4;

export class Panel {
  /** @type {Speech} */
  #speech = { lines: [] };
  #said = "";
  #text = h("div", { id: "message", role: "status", tabindex: 0 });
  #buttons = Array.from({ length: MOST_OFFERS }, (_each, index) =>
    button("", () => this.#speech.offers?.[index]?.[1]()),
  );
  #offers = h("div", { class: "offers" }, ...this.#buttons);
  #question = h("div", { class: "question" });
  #asked = "";
  element = h(
    "section",
    { class: "panel", "aria-label": _("Help"), tabindex: -1 },
    this.#text,
    this.#question,
    this.#offers,
  );

  /** @param {Speech} speech */
  show(speech) {
    const { title, earlier = [], lines, aside, offers = [], tone } = speech;
    this.#speech = speech;
    this.element.dataset.tone = tone ?? "";
    this.#offers.hidden = !offers.length;
    this.#ask(speech.question);
    for (const [index, control] of this.#buttons.entries()) {
      const label = offers[index]?.[0];
      if (!label && control === document.activeElement) this.element.focus(); // where the arrows still work
      if (control.textContent !== label) control.textContent = label ?? "";
      control.hidden = label === undefined;
      control.classList.toggle("vacant", label === "");
    }

    const said = JSON.stringify([title, earlier, lines, aside]);
    if (said === this.#said) return; // or a screen reader would say it again
    this.#said = said;
    const news = lines.map((line) => h("p", {}, line));
    const before = earlier.map((line) => h("p", { class: "quiet", "aria-hidden": "true" }, line));
    fill(this.#text, title && h("h2", {}, title), ...before, ...news, aside && h("p", { class: "quiet" }, aside));
    // The latest sentence is shown from its start, with as many of the earlier ones as fit.
    this.#text.scrollTop = before.length ? news[0].offsetTop : 0;
  }

  /** @param {Speech["question"]} question */
  #ask(question) {
    this.#question.hidden = !question;
    if (this.#asked === (question?.id ?? "")) return;
    this.#asked = question?.id ?? "";
    if (this.#question.contains(document.activeElement)) this.element.focus();
    fill(this.#question, ...(question?.parts() ?? []));
  }
}
