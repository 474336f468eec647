// A whole page of the player's file, as an SVG in the picture's own pixels, and the choice of page.

/** @import { Point, Source } from "../types.js" */
/** @import { Route } from "../navigation.js" */
import { distance } from "../board/gestures.js";
import { button, fill, h, svg } from "../dom.js";
import { sentenceFor } from "../failure.js";
import { _ } from "../language.js";
import { go } from "../navigation.js";
import * as sources from "../storage/sources.js";

const MARGIN = 0.06; // of the longer side, so that a handle on the edge can be held

/** @param {Point[][]} nodes @returns {Point[]} */
export function cornersOf(nodes) {
  const [top, bottom] = [nodes[0], nodes[nodes.length - 1]];
  return [top[0], top[top.length - 1], bottom[top.length - 1], bottom[0]];
}

/** @param {Point[]} corners @returns {Point} */
export const middleOf = ([one, , opposite]) => [(one[0] + opposite[0]) / 2, (one[1] + opposite[1]) / 2];

/** Whether two readings are of the same grid on the page. @param {Point[][]} nodes @param {Point[][]} others */
export function overlap(nodes, others) {
  const corners = cornersOf(nodes);
  return distance(middleOf(corners), middleOf(cornersOf(others))) < distance(corners[0], corners[2]) / 3;
}

/** Whether each row and column means the same cell of the picture in both. @param {Point[][]} nodes @param {Point[][]} others */
export function coincide(nodes, others) {
  if (nodes.length !== others.length || nodes[0].length !== others[0].length) return false;
  const cell = Math.min(distance(others[0][0], others[0][1]), distance(others[0][0], others[1][0]));
  return cornersOf(nodes).every((corner, index) => distance(corner, cornersOf(others)[index]) < cell / 2);
}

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
