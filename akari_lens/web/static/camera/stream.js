// Where the viewfinder's frames come from: a camera, or a window that the player shares.

import { scramblesCanvas } from "../browser.js";
import { Failure, scrambled } from "../failure.js";
import { _ } from "../language.js";
import { settings } from "../storage/settings.js";

const CAMERA = { width: { ideal: 1280 }, height: { ideal: 720 }, resizeMode: "none" };
// Neither this tab nor a whole screen, in which the viewfinder would see itself.
const WINDOW = { video: { cursor: "never" }, selfBrowserSurface: "exclude", monitorTypeSurfaces: "exclude" };
const WINDOW_FRAME = 100; // milliseconds
const FROZEN = 4; // seconds without a frame, after which a camera counts as dead
const MOST_RESTARTS = 3; // in a row
const HEALTHY = 30; // frames, after which a camera that dies has not died in a row

/**
 * @typedef {"camera" | "window"} Kind
 * @typedef {object} Listeners
 * @property {() => void} onFrame
 * @property {() => void} onPause
 * @property {(failure: Failure) => void} onFailure
 * @property {(count: number) => void} onLenses
 */

/** @param {Kind} kind */
export function canWatch(kind) {
  if (kind === "window") return Boolean(navigator.mediaDevices?.getDisplayMedia) && matchMedia("(hover)").matches;
  return Boolean(navigator.mediaDevices) && "requestVideoFrameCallback" in HTMLVideoElement.prototype;
}

export class Stream {
  #session = new AbortController();
  #restarts = 0;
  /** @type {MediaStreamTrack | undefined} */
  #track;

  /** @param {Kind} kind @param {HTMLVideoElement} video @param {Listeners} listeners @param {AbortSignal} signal Stops it for good. */
  constructor(kind, video, listeners, signal) {
    this.kind = kind;
    this.video = video;
    this.listeners = listeners;
    this.signal = signal;
    // A camera runs only while the page is shown. A shared tab may well be in front of this one.
    if (kind === "camera") document.addEventListener("visibilitychange", () => this.start(), { signal });
    signal.addEventListener("abort", () => this.#session.abort());
  }

  start(restarts = 0) {
    this.#session.abort();
    this.#restarts = restarts;
    this.listeners.onPause();
    if (this.signal.aborted || (this.kind === "camera" && document.hidden)) return;
    this.#session = new AbortController();
    const { signal } = this.#session;
    this.#run(signal).catch((error) => signal.aborted || this.#failed(error));
  }

  /** The choice is remembered. */
  async nextLens() {
    const all = await lenses();
    const index = all.indexOf(this.#track?.getSettings().deviceId ?? "");
    settings.set("lens", all[(index + 1) % all.length]);
    this.start();
  }

  /** Settles only if it fails. @param {AbortSignal} signal */
  async #run(signal) {
    if (scramblesCanvas()) throw scrambled();
    const stream = await (this.kind === "camera" ? openCamera() : openWindow());
    const [track] = stream.getVideoTracks();
    if (signal.aborted) return track.stop(); // while the browser was asking for permission
    signal.addEventListener("abort", () => track.stop());
    this.#track = track;
    this.video.srcObject = stream;
    await new Promise((_never, fail) => {
      track.onended = fail;
      this.video.play().catch(fail);
      if (this.kind === "camera") this.#followCamera(fail, signal);
      // A window that is still sends no frames, nor does any to a page that is hidden.
      else every(WINDOW_FRAME, () => this.video.videoWidth && this.listeners.onFrame(), signal);
    });
  }

  /** @param {() => void} onFrozen @param {AbortSignal} signal */
  #followCamera(onFrozen, signal) {
    let frames = 0;
    let idleSeconds = 0;
    const next = () => {
      if (signal.aborted) return;
      this.video.requestVideoFrameCallback(next);
      idleSeconds = 0;
      if (++frames > HEALTHY) this.#restarts = 0;
      this.listeners.onFrame();
    };
    this.video.requestVideoFrameCallback(next);
    every(1000, () => ++idleSeconds > FROZEN && onFrozen(), signal);
    lenses().then((all) => this.listeners.onLenses(all.length));
  }

  /** @param {unknown} error */
  #failed(error) {
    const refusal = error instanceof Failure ? error : refusalIn(error, this.kind);
    if (!refusal && this.#restarts < MOST_RESTARTS) return this.start(this.#restarts + 1);
    this.#session.abort();
    const dead = new Failure(_("The camera is not working. Close other apps that use it, or take a photo."));
    this.listeners.onFailure(refusal ?? dead);
  }
}

async function openCamera() {
  const open = (/** @type {MediaTrackConstraints} */ lens) =>
    navigator.mediaDevices.getUserMedia({ video: { ...CAMERA, ...lens } });
  const chosen = settings.get("lens");
  const usual = () => open({ facingMode: "environment" });
  if (!chosen) return usual();
  // It may have been unplugged.
  return open({ deviceId: { exact: chosen } }).catch((error) =>
    error.name === "NotAllowedError" ? Promise.reject(error) : usual(),
  );
}

function openWindow() {
  return navigator.mediaDevices.getDisplayMedia(/** @type {DisplayMediaStreamOptions} */ (WINDOW));
}

async function lenses() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter(({ kind }) => kind === "videoinput").map(({ deviceId }) => deviceId);
}

/** What no restart would mend. @param {unknown} error @param {Kind} kind */
function refusalIn(error, kind) {
  if (kind === "window")
    return new Failure(_("Choose the tab or window that your game is in, and put this one beside it."));
  const { name } = Object(error);
  if (name === "NotAllowedError") {
    return new Failure(_("This page may not use the camera. Allow it in the browser's settings, or take a photo."));
  }
  return name === "NotFoundError" ? new Failure(_("No camera was found. You can still use a photo.")) : null;
}

/** @param {number} milliseconds @param {() => unknown} action @param {AbortSignal} signal */
function every(milliseconds, action, signal) {
  const timer = setInterval(action, milliseconds);
  signal.addEventListener("abort", () => clearInterval(timer));
}
