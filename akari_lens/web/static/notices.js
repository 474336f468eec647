// What is said below any screen, where it covers nothing: one notice at a time, and the progress of an opening.

import { engine } from "./ask.js";
import { button, fill, h, iconButton } from "./dom.js";
import { sentenceFor } from "./failure.js";
import { _ } from "./language.js";

/** @typedef {[label: string, action: () => unknown]} Offer */

const notices = /** @type {HTMLElement} */ (document.getElementById("notices"));
const notice = h("div", { role: "alert" });
const progress = h("div", { role: "status" });
notices.append(progress, notice);

/** @param {HTMLElement} element @param {AbortSignal} signal It goes with this. */
export function showBelow(element, signal) {
  notices.prepend(element);
  signal.addEventListener("abort", () => element.remove());
}

export function dismiss() {
  fill(notice);
}

/** It stays until it is closed or the screen changes. @param {string} text @param {Offer} [offer] */
export function tell(text, offer) {
  const accept = () => {
    dismiss();
    offer?.[1]();
  };
  const close = iconButton("close", _("Close"), dismiss);
  fill(notice, h("div", { class: "notice" }, h("p", {}, text), offer && button(offer[0], accept), close));
}

/**
 * Shows progress while the work runs, and its failure with a way to try again.
 * @param {string} label @param {(onProgress: import("./types.js").OnProgress) => Promise<unknown>} work
 */
export async function attempt(label, work) {
  const [text, bar] = [h("p"), h("progress", { "aria-label": label })];
  const show = (/** @type {number | null} */ fraction) => {
    text.textContent = engine.state === "starting" ? _("Getting ready…") : label;
    if (fraction === null) bar.removeAttribute("value");
    else bar.value = fraction;
  };
  const showStart = () => show(engine.state === "starting" ? engine.fraction : null);
  const box = h("div", { class: "notice working" }, text, bar);
  dismiss();
  showStart();
  progress.append(box);
  engine.events.addEventListener("change", showStart);
  try {
    await work(show);
  } catch (error) {
    const isTheInputsFault = ["unreadable", "too-large", "usage", "no-board"].includes(Object(error).code);
    tell(sentenceFor(error), isTheInputsFault ? undefined : [_("Try again"), () => attempt(label, work)]);
  } finally {
    engine.events.removeEventListener("change", showStart);
    box.remove();
  }
}

export function storageWarning() {
  return _("This browser’s storage is blocked or full, so games last only until you close or reload the page.");
}
