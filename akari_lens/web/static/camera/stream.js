// Where the viewfinder's frames come from: a camera, or a window that the player shares.

import { scramblesCanvas } from "../browser.js";
import { clamp } from "../dom.js";
import { Failure, scrambled } from "../failure.js";
import { _ } from "../language.js";
import { settings } from "../storage/settings.js";

const CAMERA = { width: { ideal: 1920 }, height: { ideal: 1080 }, resizeMode: "none" };
// Neither this tab nor a whole screen, in which the viewfinder would see itself.
const WINDOW = { video: { cursor: "never" }, selfBrowserSurface: "exclude", monitorTypeSurfaces: "exclude" };
const WINDOW_FRAME = 100; // milliseconds
const ZOOMED = 2; // times
const FROZEN = 4; // seconds without a frame, after which a camera counts as dead
const MOST_RESTARTS = 3; // in a row
const HEALTHY = 30; // frames, after which a camera that dies has not died in a row

/**
 * @typedef {"camera" | "window"} Kind
 * @typedef {object} Listeners
 * @property {() => void} onFrame
 * @property {() => void} onPause
 * @property {(failure: Failure) => void} onFailure
 * @property {(features: Features) => void} onFeatures
 *
 * @typedef {{hasLenses?: boolean, torch?: boolean, zoom?: boolean}} Features  Whether each is on, where there is one.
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

  /** @param {MediaStream} [opened] One to use, in place of asking for one. */
  start(restarts = 0, opened = undefined) {
    this.#session.abort();
    this.#restarts = restarts;
    this.listeners.onPause();
    if (this.signal.aborted || (this.kind === "camera" && document.hidden)) return;
    this.#session = new AbortController();
    const { signal } = this.#session;
    this.#run(signal, opened).catch((error) => signal.aborted || this.#failed(error));
  }

  /** Another lens, which is remembered; or another window, unless the player thinks better of it. */
  async change() {
    if (this.kind === "window") {
      const opened = await openWindow().catch(() => undefined);
      if (this.signal.aborted) opened?.getVideoTracks()[0].stop();
      else if (opened) this.start(0, opened);
      return;
    }
    const all = await lenses();
    const index = all.indexOf(this.#track?.getSettings().deviceId ?? "");
    settings.set("lens", all[(index + 1) % all.length]);
    this.start();
  }

  /** @param {"torch" | "zoom"} feature */
  async toggle(feature) {
    const features = this.#features();
    features[feature] = !features[feature];
    const { torch, zoom } = features;
    const range = Object(this.#track?.getCapabilities()).zoom;
    const wanted = { torch, zoom: range && clamp(zoom ? ZOOMED : 1, range.min, range.max) };
    await this.#track?.applyConstraints({ ...CAMERA, advanced: [/** @type {object} */ (wanted)] }).catch(console.warn);
    this.#report();
  }

  #features() {
    const [can, is] = [Object(this.#track?.getCapabilities?.()), Object(this.#track?.getSettings())];
    return {
      torch: [can.torch].flat().includes(true) ? Boolean(is.torch) : undefined,
      zoom: can.zoom?.min < ZOOMED && can.zoom.max > 1 ? is.zoom > Math.max(1, can.zoom.min) : undefined,
    };
  }

  async #report() {
    this.listeners.onFeatures({ hasLenses: (await lenses()).length > 1, ...this.#features() });
  }

  /** Settles only if it fails. @param {AbortSignal} signal @param {MediaStream} [opened] */
  async #run(signal, opened) {
    if (scramblesCanvas()) throw scrambled();
    const stream = opened ?? (await (this.kind === "camera" ? openCamera() : openWindow()));
    const [track] = stream.getVideoTracks();
    if (signal.aborted) return track.stop(); // while the browser was asking for permission
    signal.addEventListener("abort", () => track.stop());
    this.#track = track;
    this.video.srcObject = stream;
    await new Promise((_never, fail) => {
      track.onended = (event) => fail(this.kind === "window" ? new Failure(_("Sharing has stopped.")) : event);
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
    this.#report();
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
