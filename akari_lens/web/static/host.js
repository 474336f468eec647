// The engine's host: here, `akari serve`. The app's build replaces this one file, and only ask.js imports it.

/** @import { OfflineCopy, OnProgress } from "./types.js" */
import { Failure } from "./failure.js";
import { _, language } from "./language.js";

const MAX_UPLOAD = 50e6; // as in capacity.py; a browser would otherwise report a broken connection
const RETRIES_WHEN_BUSY = 3;
const FRAME_QUALITY = 0.92;
// In milliseconds, a little over the server's own limits. A computer that has gone to sleep never answers.
const PATIENCE = 70_000;
const PATIENCE_WITH_A_FILE = 190_000;

/** The server's key for each file that it was sent. @type {WeakMap<Blob, string>} */
const keys = new WeakMap();

/** @type {"server" | "device"} */
export const place = "server";

/** The server is running already. @param {OnProgress} _onProgress */
export async function start(_onProgress) {}

/** Only the app has one. @param {(copy: OfflineCopy) => void} _onChange */
export function watchCopy(_onChange) {}

/** The files from the share sheet, which only an installed app has. @returns {Promise<File[] | null>} */
export async function shared() {
  return null;
}

/**
 * @param {string} name @param {object} request @param {Blob | ImageData} [attached] @param {OnProgress} [onProgress]
 * @returns {Promise<any>}
 */
export async function call(name, request, attached, onProgress) {
  if (!(attached instanceof Blob)) {
    const frame = attached && asBase64(attached);
    return jsonOf(await send(`play/${name}`, JSON.stringify({ ...request, frame })));
  }
  const reply = await sendAbout(attached, name, JSON.stringify(request), onProgress);
  const suffix = reply.getResponseHeader("File-Suffix");
  if (!suffix) return jsonOf(reply);
  const [width, height] = String(reply.getResponseHeader("Full-Size")).split("x").map(Number);
  return { blob: reply.response, suffix, width, height };
}

/** @param {ImageData} frame */
function asBase64(frame) {
  const canvas = Object.assign(document.createElement("canvas"), { width: frame.width, height: frame.height });
  canvas.getContext("2d")?.putImageData(frame, 0, 0);
  // Not toBlob, which waits for an idle moment, and tracking leaves few.
  return canvas.toDataURL("image/jpeg", FRAME_QUALITY).split(",")[1];
}

/**
 * The server keeps only the latest few files, and none over a restart, so ours may need sending again.
 * @param {Blob} file @param {string} name @param {string} body @param {OnProgress} [onProgress]
 */
async function sendAbout(file, name, body, onProgress) {
  if (keys.has(file)) {
    try {
      return await send(`uploads/${keys.get(file)}/${name}`, body);
    } catch (error) {
      if (!(error instanceof Failure && error.code === "not-found")) throw error;
    }
  }
  if (file.size > MAX_UPLOAD) throw new Failure(_("The file is over 50 MB. Try a smaller copy."), "too-large");
  keys.set(file, (await jsonOf(await send("files", file, onProgress).catch(brokenOff))).upload);
  onProgress?.(null);
  return send(`uploads/${keys.get(file)}/${name}`, body);
}

/** @param {string} route @param {Blob | string} body @param {OnProgress} [onProgress] */
async function send(route, body, onProgress) {
  for (let retries = 0; ; retries++) {
    const reply = await sendOnce(`api/${route}?lang=${language()}`, body, onProgress);
    if (reply.status < 400) return reply;
    if (reply.status !== 503 || retries === RETRIES_WHEN_BUSY) {
      const { error } = await jsonOf(reply).catch(() => ({}));
      throw error ? new Failure(error.message, error.code) : unanswered();
    }
    await new Promise((resume) => setTimeout(resume, 1000));
  }
}

/**
 * Not fetch, which cannot report an upload's progress.
 * @param {string} url @param {Blob | string} body @param {OnProgress} [onProgress]
 * @returns {Promise<XMLHttpRequest>}
 */
function sendOnce(url, body, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.responseType = "blob";
    request.upload.onprogress = (event) => onProgress?.(event.loaded / event.total);
    request.onload = () => resolve(request);
    request.timeout = body instanceof Blob ? PATIENCE_WITH_A_FILE : PATIENCE;
    request.onerror = request.ontimeout = () => reject(unanswered());
    request.send(body);
  });
}

/** An upload that stalled is no fault of the file's, so it is worth another try. @param {unknown} error @returns {never} */
function brokenOff(error) {
  throw error instanceof Failure && error.code === "unreadable" ? new Failure(error.message) : error;
}

function unanswered() {
  return new Failure(_("Your computer did not answer. Check that Akari Lens is still running on it, and try again."));
}

/** @param {XMLHttpRequest} reply */
async function jsonOf(reply) {
  return JSON.parse(await reply.response.text());
}
