// Four handles that the player drags onto a grid's corners.

/** @import { Point } from "../types.js" */
/** @import { Zoom } from "./zoom.js" */
import { ARROWS, clamp, svg } from "../dom.js";
import { _ } from "../language.js";

/**
 * @param {Zoom} zoom @param {Point[]} corners They change in place. @param {Point} size Of the picture.
 * @param {() => void} onPlaced Called when one is let go.
 */
export function addHandles(zoom, corners, [width, height], onPlaced) {
  const labels = [_("Top left corner"), _("Top right corner"), _("Bottom right corner"), _("Bottom left corner")];
  const radius = () => Math.max(width, height) / 18 / zoom.times;
  const quad = svg("polygon", { class: "quad" });

  const handles = corners.map((corner, index) => {
    const handle = svg("circle", { class: "handle", tabindex: 0, role: "button", "aria-label": labels[index] });
    const moveTo = (/** @type {number} */ x, /** @type {number} */ y) => {
      corner[0] = clamp(x, 0, width);
      corner[1] = clamp(y, 0, height);
      handle.setAttribute("cx", String(corner[0]));
      handle.setAttribute("cy", String(corner[1]));
      quad.setAttribute("points", String(corners));
    };
    // It is held where it was touched, so that the finger need not hide the corner.
    let grip = [0, 0];
    handle.onpointerdown = (event) => {
      const [x, y] = zoom.pointAt([event.x, event.y]);
      grip = [corner[0] - x, corner[1] - y];
      zoom.subject = corner;
      handle.setPointerCapture(event.pointerId);
      event.stopPropagation(); // or the picture would move too
    };
    handle.onpointermove = (event) => {
      const [x, y] = zoom.pointAt([event.x, event.y]);
      if (handle.hasPointerCapture(event.pointerId)) moveTo(x + grip[0], y + grip[1]);
    };
    handle.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      const step = event.shiftKey ? radius() / 2 : radius() / 12;
      moveTo(corner[0] + arrow[1] * step, corner[1] + arrow[0] * step);
      zoom.subject = corner;
      event.preventDefault();
    };
    handle.onpointerup = handle.onpointercancel = handle.onkeyup = onPlaced;
    moveTo(...corner);
    return handle;
  });
  zoom.onChange = () => {
    for (const handle of handles) handle.setAttribute("r", String(radius()));
  };
  zoom.onChange();
  zoom.picture.classList.add("placing");
  zoom.picture.append(quad, ...handles);
}
