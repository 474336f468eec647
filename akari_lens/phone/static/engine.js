// The engine: akari-lens's own Python, in a worker. Pictures never leave the browser.

/** @import { OnProgress } from "./types.js" */
import { scramblesCanvas } from "./browser.js";
import { download } from "./offline.js";
import { ENGINE } from "./version.js";

// The smallest WebAssembly module with a SIMD instruction.
const WITH_SIMD = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11,
];
const IDLE = 500; // milliseconds
const PAUSES = [500, 2000, 5000]; // milliseconds before each further try at a download
const HEAD = 100_000; // bytes, within which most files give their size

/**
 * @typedef {{blob: Blob, width: number, height: number, isScrambled: boolean}} Described
 * @typedef {(call: {name: string, request: object, file?: Described | ImageData}) => Promise<Reply>} Send
 * @typedef {{result: any, blob?: Blob}} Reply
 */

/** Its `code` is "switched-off", "unsupported" or "stopped"; or, of a download, "interrupted" or "damaged". */
class EngineError extends Error {
  /** @param {string} message @param {string} code */
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

/** @type {Promise<Send> | null} */
let running = null;

/** The JSON of `akari solve --json`, for a picture, a PDF or board text. @param {Blob & {name?: string}} blob */
export async function solve(blob) {
  return (await perform("report", { name: blob.name ?? "picture" }, blob)).result;
}

/** As in akari_lens/phone/calls.py. @param {string} name @param {object} request @param {Blob | ImageData} [file] */
export async function perform(name, request, file) {
  const [send, described] = await Promise.all([start(), file instanceof Blob ? describe(file) : file]);
  return send({ name, request, file: described });
}

/** Downloads and starts the engine, unless it is running. After a failure the next call tries again. @param {OnProgress} onProgress */
export function start(onProgress = () => {}) {
  running ??= launchWithRetries(onProgress).catch((error) => {
    running = null;
    throw error;
  });
  return running;
}

/** @param {OnProgress} onProgress */
async function launchWithRetries(onProgress) {
  for (const pause of PAUSES) {
    try {
      return await launch(onProgress);
    } catch (error) {
      if (!["interrupted", "damaged"].includes(Object(error).code) || !navigator.onLine) throw error;
      await new Promise((resume) => setTimeout(resume, pause));
    }
  }
  return launch(onProgress);
}

/** @param {OnProgress} onProgress @returns {Promise<Send>} */
async function launch(onProgress) {
  if (!globalThis.WebAssembly) throw new EngineError("WebAssembly is switched off", "switched-off");
  if (!isSupported()) throw new EngineError("this browser lacks a feature that the engine needs", "unsupported");
  // A service worker has every file already, so then this only looks for an update.
  if (navigator.serviceWorker?.controller) download(onProgress).catch(console.warn);
  else await download(onProgress);
  const worker = new Worker(new URL(`${ENGINE}/worker.js`, import.meta.url), { type: "module" });
  const waiting = new Map();
  const replyTo = (/** @type {number | string} */ id) =>
    new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
  let calls = 0;
  let hasStarted = false;
  /** @type {EngineError | null} */
  let failure = null;

  /** @param {string} message @param {string} [code] */
  function stop(message, code = "stopped") {
    worker.terminate();
    if (hasStarted) running = null;
    failure = new EngineError(message, code);
    for (const { reject } of waiting.values()) reject(failure);
  }

  // The worker reports its own failures, so before it has started this can only be a script that did not arrive whole.
  const notLoaded = () => (navigator.onLine ? "damaged" : "interrupted");
  worker.onerror = ({ message }) => stop(message ?? "a script is missing", hasStarted ? "stopped" : notLoaded());
  worker.onmessage = ({ data }) => {
    if (data.crash) return stop(data.crash, data.code);
    waiting.get(data.id).resolve(data);
    waiting.delete(data.id);
  };
  await replyTo("start");
  hasStarted = true;
  setTimeout(() => calls || warmUp().catch(console.warn), IDLE);
  return (call) => {
    if (failure) throw failure;
    worker.postMessage({ id: ++calls, ...call }, call.file instanceof ImageData ? [call.file.data.buffer] : []);
    return replyTo(calls);
  };
}

// The first reading is slow, since the browser is still compiling. Let it be of the sample, while the player aims.
async function warmUp() {
  await solve(await (await fetch(new URL("sample.jpg", import.meta.url))).blob());
}

function isSupported() {
  const parts = [globalThis.OffscreenCanvas, globalThis.DecompressionStream, Object(WebAssembly).Tag];
  return parts.every(Boolean) && WebAssembly.validate(new Uint8Array(WITH_SIMD));
}

// An <img> learns a picture's size without decoding it, so a huge one can be refused in time. A worker has no <img>.
// Chromium keeps what an <img> has loaded for minutes, so it gets the whole file only if the head will not do.
/** @param {Blob} blob @returns {Promise<Described>} */
async function describe(blob) {
  const size = await sizeOf(blob.slice(0, HEAD, blob.type));
  return { blob, isScrambled: scramblesCanvas(), ...(size.width || blob.size <= HEAD ? size : await sizeOf(blob)) };
}

/** @param {Blob} blob */
async function sizeOf(blob) {
  const image = new Image();
  await new Promise((done) => Object.assign(image, { onload: done, onerror: done, src: URL.createObjectURL(blob) }));
  const { naturalWidth: width, naturalHeight: height } = image;
  URL.revokeObjectURL(image.src);
  image.removeAttribute("src");
  return { width, height };
}
