// Four handles that the user drags onto a grid that was not found.

import { ARROWS, byId, clamp, svgElement } from "./dom.js";
import { pointOf } from "./picture.js";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const HANDLE_RADIUS = 20; // screen pixels
const svg = byId("picture");

// Gives the corners, which change in place as they are moved.
export function placeCorners(page, start) {
  const inset = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]];
  const corners = start?.map((corner) => [...corner]) ?? inset.map(([x, y]) => [x * page.width, y * page.height]);
  const room = 0.04 * Math.max(page.width, page.height);
  svg.setAttribute("viewBox", [-room, -room, page.width + 2 * room, page.height + 2 * room].join(" "));
  svg.classList.add("placing");
  const pixel = 1 / svg.getScreenCTM().a;
  const quad = svgElement("polygon", { class: "quad" });
  const handles = corners.map((corner, index) => {
    const label = `${NAMES[index]} corner; arrow keys move it`;
    const handle = svgElement("circle", { class: "handle", r: HANDLE_RADIUS * pixel, tabindex: 0, role: "button", "aria-label": label });
    const moveTo = (x, y) => {
      corner.splice(0, 2, clamp(x, 0, page.width), clamp(y, 0, page.height));
      handle.setAttribute("cx", corner[0]);
      handle.setAttribute("cy", corner[1]);
      quad.setAttribute("points", corners);
    };
    handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
    handle.addEventListener("pointermove", (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const { x, y } = pointOf(event);
      moveTo(x, y);
    });
    handle.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS)) return;
      const [across, down] = ARROWS[event.key].map((step) => step * pixel * (event.shiftKey ? 12 : 2));
      moveTo(corner[0] + across, corner[1] + down);
      event.preventDefault();
    });
    moveTo(...corner);
    return handle;
  });
  svg.append(quad, ...handles);
  return corners;
}
