// Four handles that the player drags onto a grid's corners.

/** @import { Point } from "../types.js" */
import { ARROWS, clamp, spareNextTap, svg } from "../dom.js";
import { _ } from "../language.js";

/** @param {SVGSVGElement} picture @param {Point[]} corners They change in place. @param {number} width @param {number} height */
export function addHandles(picture, corners, width, height) {
  const labels = [_("Top left corner"), _("Top right corner"), _("Bottom right corner"), _("Bottom left corner")];
  const radius = Math.max(width, height) / 18;
  const quad = svg("polygon", { class: "quad" });
  const pointOf = (/** @type {PointerEvent} */ { clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM()?.inverse());

  const handles = corners.map((corner, index) => {
    const handle = svg("circle", {
      class: "handle",
      r: radius,
      tabindex: 0,
      role: "button",
      "aria-label": labels[index],
    });
    const moveTo = (/** @type {number} */ x, /** @type {number} */ y) => {
      [corner[0], corner[1]] = [clamp(x, 0, width), clamp(y, 0, height)];
      handle.setAttribute("cx", String(corner[0]));
      handle.setAttribute("cy", String(corner[1]));
      quad.setAttribute("points", String(corners));
    };
    spareNextTap(handle);
    // It is held where it was touched, so that the finger need not hide the corner.
    let grip = [0, 0];
    handle.onpointerdown = (event) => {
      const { x, y } = pointOf(event);
      grip = [corner[0] - x, corner[1] - y];
      handle.setPointerCapture(event.pointerId);
    };
    handle.onpointermove = (event) => {
      const { x, y } = pointOf(event);
      if (handle.hasPointerCapture(event.pointerId)) moveTo(x + grip[0], y + grip[1]);
    };
    handle.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      const step = event.shiftKey ? radius / 2 : radius / 12;
      moveTo(corner[0] + arrow[1] * step, corner[1] + arrow[0] * step);
      event.preventDefault();
    };
    moveTo(...corner);
    return handle;
  });
  picture.classList.add("placing");
  picture.append(quad, ...handles);
}
