// The engine's host: here, `akari serve`. The app's build replaces this one file, and only ask.js imports it.

/** @import { OnProgress, PlacedPlay, Preview, Reading, ReadRequest } from "./types.js" */
import { Failure } from "./failure.js";
import { _, language } from "./language.js";

const MAX_UPLOAD = 50e6; // as in capacity.py; a browser would otherwise report a broken connection
const RETRIES_WHEN_BUSY = 3;
// In milliseconds, a little over the server's own limits. A computer that has gone to sleep never answers.
const [PATIENCE, PATIENCE_WITH_A_FILE] = [70_000, 190_000];

/** The server's key for each file that it was sent. @type {WeakMap<Blob, string>} */
const keys = new WeakMap();

/** @type {"server" | "device"} */
export const place = "server";

/** The server is running already. @param {OnProgress} _onProgress */
export async function start(_onProgress) {}

/** A picture from the share sheet, which only an installed app has. @returns {Promise<File | null>} */
export async function shared() {
  return null;
}

/** @param {string} name @param {object} request @returns {Promise<any>} */
export async function call(name, request) {
  return jsonOf(await send("POST", `play/${name}`, JSON.stringify(request)));
}

/** @param {Blob} file @param {ReadRequest} request @param {OnProgress} [onProgress] @returns {Promise<Reading>} */
export async function read(file, request, onProgress) {
  return jsonOf(await sendAbout(file, "POST", "read", JSON.stringify(request), onProgress));
}

/** @param {Blob} file @param {number} page @param {string} _lang @returns {Promise<Preview>} */
export async function picture(file, page, _lang) {
  const reply = await sendAbout(file, "GET", `pages/${page}`, null);
  const [width, height] = String(reply.getResponseHeader("Full-Size")).split("x").map(Number);
  return { blob: reply.response, width, height };
}

/** @param {Blob} file @param {PlacedPlay} play @returns {Promise<{blob: Blob, suffix: string}>} */
export async function answer(file, play) {
  const reply = await sendAbout(file, "POST", "answer", JSON.stringify({ boards: [play] }));
  return { blob: reply.response, suffix: String(reply.getResponseHeader("File-Suffix")) };
}

/**
 * The server keeps only the latest few files, and none over a restart, so ours may need sending again.
 * @param {Blob} file @param {string} method @param {string} route @param {string | null} body
 * @param {OnProgress} [onProgress]
 */
async function sendAbout(file, method, route, body, onProgress) {
  if (keys.has(file)) {
    try {
      return await send(method, `uploads/${keys.get(file)}/${route}`, body);
    } catch (error) {
      if (!(error instanceof Failure && error.code === "not-found")) throw error;
    }
  }
  if (file.size > MAX_UPLOAD) throw new Failure(_("The file is over 50 MB. Try a smaller copy."), "too-large");
  keys.set(file, (await jsonOf(await send("POST", "files", file, onProgress).catch(brokenOff))).upload);
  onProgress?.(null);
  return send(method, `uploads/${keys.get(file)}/${route}`, body);
}

/** @param {string} method @param {string} route @param {Blob | string | null} body @param {OnProgress} [onProgress] */
async function send(method, route, body, onProgress) {
  for (let retries = 0; ; retries++) {
    const reply = await sendOnce(method, `api/${route}?lang=${language()}`, body, onProgress);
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
 * @param {string} method @param {string} url @param {Blob | string | null} body @param {OnProgress} [onProgress]
 * @returns {Promise<XMLHttpRequest>}
 */
function sendOnce(method, url, body, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, url);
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
