// How the viewfinder reaches the engine: here, `akari serve`. The app's build replaces this one file.

import { call } from "../host.js";

const QUALITY = 0.92;

/** @param {ImageData} frame @param {object} request @returns {Promise<any>} */
export function look(frame, request) {
  const canvas = Object.assign(document.createElement("canvas"), { width: frame.width, height: frame.height });
  canvas.getContext("2d")?.putImageData(frame, 0, 0);
  // Not toBlob, which waits for an idle moment, and tracking leaves few.
  return call("look", { ...request, frame: canvas.toDataURL("image/jpeg", QUALITY).split(",")[1] });
}

/** @param {object} request @returns {Promise<any>} */
export function overlay(request) {
  return call("overlay", request);
}
