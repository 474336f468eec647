// The live camera's screen.

/** @import { Screen } from "../types.js" */
import { openViewfinder } from "../camera/viewfinder.js";
import { h } from "../dom.js";
import { openFrame } from "../opening.js";
import { fileInput } from "./start.js";

/** @returns {Screen} */
export function cameraScreen() {
  const [container, photo] = [h("div"), fileInput({ id: "camera", accept: "image/*", capture: "environment" })];
  const { close } = openViewfinder(container, { onTaken: openFrame, onFallback: () => photo.click() });
  return { element: h("div", {}, container, photo), close };
}
