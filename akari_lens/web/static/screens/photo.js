// A whole page of the player's file, as an SVG in the picture's own pixels, and the choice of page.

/** @import { Source } from "../types.js" */
/** @import { Route } from "../navigation.js" */
import { button, fill, h, svg } from "../dom.js";
import { sentenceFor } from "../failure.js";
import { _ } from "../language.js";
import { go } from "../navigation.js";
import * as sources from "../storage/sources.js";

const MARGIN = 0.06; // of the longer side, so that a handle on the edge can be held

/**
 * @param {Source} source @param {number} page
 * @param {(picture: SVGSVGElement, width: number, height: number) => void} decorate Called once the picture has come.
 */
export function photo(source, page, decorate) {
  const element = h("div", { class: "photo" });
  let href = "";

  async function load() {
    fill(element, h("progress", { "aria-label": _("Your picture") }));
    try {
      const { blob, width, height } = await sources.previewOf(source.key, page);
      const margin = MARGIN * Math.max(width, height);
      const viewBox = [-margin, -margin, width + 2 * margin, height + 2 * margin].join(" ");
      href = URL.createObjectURL(blob);
      const image = svg("image", { href, width, height, preserveAspectRatio: "none" });
      const picture = svg("svg", { viewBox, role: "group", "aria-label": _("Your picture") }, image);
      fill(element, picture);
      decorate(picture, width, height);
    } catch (error) {
      fill(element, h("p", { role: "alert" }, sentenceFor(error)), button(_("Try again"), load));
    }
  }

  load();
  return { element, close: () => URL.revokeObjectURL(href) };
}

/** @param {Source} source @param {Route["screen"]} screen @param {number} page */
export function pageChoice({ key, pages }, screen, page) {
  if (pages === 1) return null;
  const numbers = Array.from({ length: pages }, (_each, index) => index + 1);
  const options = numbers.map((number) =>
    h("option", { value: number, selected: number === page }, _("Page {number}", { number })),
  );
  const select = h("select", { "aria-label": _("Page") }, ...options);
  select.onchange = () => go({ screen, key, page: Number(select.value) }, true);
  return select;
}
