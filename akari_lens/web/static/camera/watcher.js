// Takes each frame from the camera to the tracker, and now and then one to the engine. Neither waits for the other.

/** @import { Kind } from "./stream.js" */
import * as ask from "../ask.js";
import { clamp } from "../dom.js";
import { sentenceFor } from "../failure.js";
import { Boards } from "./boards.js";
import { isSeen } from "./choice.js";
import { Frame } from "./tracking/frame.js";

const LONGEST_SIDE = { camera: 1280, window: 1920 }; // pixels of the picture that is shown and read
const LONGEST_STILL = 1920;
const TRACKED_AT = 0.5; // of that size
// All times are in milliseconds.
const BETWEEN_READINGS = 200; // so that they are of frames that differ
const REST = 500; // after readings that found nothing new
const IN_VAIN_BEFORE_REST = { camera: 1, window: 3 }; // a window needs a rest only if something in it never stops moving
const REST_AFTER_FAILURE = 1200;
const STEADY = 5; // the most that a steady picture changes in a second, in units of its contrast
const PATIENCE = 1000; // after which twice that will do. A smeared frame costs a long reading, and gives nothing
const BEFORE_A_STILL = 2500; // of readings that have not taken the board; the next is as thorough as a photo's
const BETWEEN_KEPT = 140; // frames that are kept for a reading to catch up by
const MOST_KEPT = 15;
const MOST_ALIKE = 5; // readings of the very same picture, as a window gives, while they leave something to settle
const MOST_MISSES = 3; // readings, after which a window's board has gone: no hand hides it there

export class Watcher {
  boards = new Boards();
  /** @type {Frame | null} */
  frame = null;
  /** The engine's latest word on what is in view. @type {string | null} */
  advice = null;
  #small = penOf(document.createElement("canvas"), true);
  /** Since the one that is being read, if any is. @type {Frame[] | null} */
  #kept = null;
  #due = 0;
  #stillDue = 0;
  /** @type {Frame | undefined} */
  #lastStill;
  #restsUntil = 0;
  #seenAtRest = 0;
  #isAllRead = false; // that the last reading left nothing to settle
  #inVain = 0; // such readings in a row, with no stillness between them
  /** The frames that were last read, for as long as they are all the same. @type {Frame[]} */
  #alike = [];

  /** @param {HTMLCanvasElement} canvas On which frames are shown. @param {Kind} kind */
  constructor(canvas, kind) {
    this.kind = kind;
    this.pen = penOf(canvas, false);
  }

  /** Shows the video's present frame, and finds the boards in that very frame. @param {HTMLVideoElement} video */
  watch(video) {
    const { canvas } = this.pen;
    const scale = Math.min(1, LONGEST_SIDE[this.kind] / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [Math.round(video.videoWidth * scale), Math.round(video.videoHeight * scale)];
    if (canvas.width !== width || canvas.height !== height || !this.frame) this.#resize(width, height);
    this.pen.drawImage(video, 0, 0, width, height);
    this.#small.drawImage(canvas, 0, 0, width * TRACKED_AT, height * TRACKED_AT);
    const small = this.#small.getImageData(0, 0, this.#small.canvas.width, this.#small.canvas.height);
    const [before, frame] = [this.frame, new Frame(small, TRACKED_AT, performance.now())];
    this.frame = frame;
    if (!before) this.#due = frame.time;
    this.boards.follow(frame);
    const chosen = this.boards.choice.board;
    if (!before) this.#stillDue = Infinity; // until the first reading
    if (chosen?.taken && isSeen(chosen)) this.#stillDue = frame.time + BEFORE_A_STILL;
    if (this.#kept) keep(this.#kept, frame);
    else if (before && this.#isWorthReading(frame, before)) this.#read(frame, video);
    return frame;
  }

  /** Nothing that was seen before a break says where the boards are after it. */
  pause() {
    this.boards.loseSight();
    this.frame = this.advice = null;
    this.#kept?.splice(0);
    this.#alike = [];
    this.#inVain = 0;
  }

  /** @param {number} width @param {number} height */
  #resize(width, height) {
    this.pause();
    Object.assign(this.pen.canvas, { width, height });
    Object.assign(this.#small.canvas, { width: width * TRACKED_AT, height: height * TRACKED_AT });
  }

  /** @param {Frame} frame @param {Frame} before */
  #isWorthReading(frame, before) {
    const isResting = frame.time < this.#restsUntil && this.boards.seen.length >= this.#seenAtRest;
    if (isResting) this.#due = frame.time;
    if (frame.time <= this.#due) return false;
    if (this.#alike.length && !frame.isSameAs(this.#alike[0])) this.#alike = [];
    const isStillOwed = frame.time > this.#stillDue && !this.#alike.includes(this.#lastStill ?? frame);
    if (this.#alike.length >= (this.#isAllRead ? 1 : MOST_ALIKE) && !isStillOwed) return false;
    const seconds = clamp(frame.time - before.time, 30, 80) / 1000;
    return frame.changeSince(before) < STEADY * seconds * (1 + (frame.time - this.#due) / PATIENCE);
  }

  /** @param {Frame} frame @param {HTMLVideoElement} video */
  async #read(frame, video) {
    const kept = [frame];
    const isStill = frame.time > this.#stillDue;
    const picture = isStill ? copyOf(video, LONGEST_STILL) : copyOf(this.pen.canvas);
    const scale = this.pen.canvas.width / picture.width;
    const request = { states: this.boards.states, is_screen: this.kind === "window", is_still: isStill };
    const wasIdle = frame.time > this.#due + REST && this.kind === "window";
    this.#kept = kept;
    if (isStill) this.#lastStill = frame;
    if (this.#stillDue === Infinity) this.#stillDue = frame.time + BEFORE_A_STILL;
    try {
      const { detections, advice } = await ask.call("look", request, pixelsOf(picture));
      if (!kept.length || !this.frame) return; // there was a break meanwhile
      this.boards.read(detections, picture, [...new Set([...kept, this.frame])], scale);
      const { choice } = this.boards;
      if (this.kind === "window" && choice.board && choice.board.misses >= MOST_MISSES) choice.drop();
      this.advice = advice;
      this.#alike.push(frame);
      const isQuiet = !advice && !detections.some(({ is_changing: isChanging }) => isChanging);
      this.#isAllRead = isQuiet && this.boards.seen.length > 0 && !(this.kind === "window" && choice.board?.unread);
      this.#inVain = this.#isAllRead && !wasIdle ? this.#inVain + 1 : 0;
      if (this.#inVain >= IN_VAIN_BEFORE_REST[this.kind]) this.#rest(REST, this.boards.seen.length);
    } catch (error) {
      this.advice = sentenceFor(error);
      this.#rest(REST_AFTER_FAILURE, 0);
    } finally {
      this.#kept = null;
      // A still is slow, so one that found no grid at all is not soon repeated.
      if (isStill) this.#stillDue = performance.now() + BEFORE_A_STILL * (this.boards.seen.length ? 1 : 2);
      this.#due = Math.max(frame.time + BETWEEN_READINGS, performance.now());
    }
  }

  /** @param {number} time @param {number} seen The rest ends early if fewer boards than this are seen. */
  #rest(time, seen) {
    this.#restsUntil = performance.now() + time;
    this.#seenAtRest = seen;
  }
}

/** While a reading is slow, the oldest frames but its own are let go. @param {Frame[]} kept @param {Frame} frame */
function keep(kept, frame) {
  if (kept.length && frame.time - kept[kept.length - 1].time >= BETWEEN_KEPT) kept.push(frame);
  if (kept.length > MOST_KEPT) kept.splice(1, 1);
}

/** @param {HTMLCanvasElement | HTMLVideoElement} source */
export function copyOf(source, longest = Infinity) {
  const { width, height } =
    source instanceof HTMLVideoElement ? { width: source.videoWidth, height: source.videoHeight } : source;
  const scale = Math.min(1, longest / Math.max(width, height));
  const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
  const copy = Object.assign(document.createElement("canvas"), size);
  penOf(copy, true).drawImage(source, 0, 0, size.width, size.height);
  return copy;
}

/** @param {HTMLCanvasElement} canvas */
function pixelsOf(canvas) {
  return penOf(canvas, true).getImageData(0, 0, canvas.width, canvas.height);
}

/** @param {HTMLCanvasElement} canvas @param {boolean} willReadFrequently */
function penOf(canvas, willReadFrequently) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false, willReadFrequently }));
}
