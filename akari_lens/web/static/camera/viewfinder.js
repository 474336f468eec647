// The live camera: it outlines boards, takes them, and keeps what the player asks for on the paper.

/** @import { FoundBoard } from "../types.js" */
/** @import { Board } from "./boards.js" */
import { engine } from "../ask.js";
import { fill, h } from "../dom.js";
import { sentenceFor } from "../failure.js";
import { _ } from "../language.js";
import { areEqual, cellsOf } from "../model/cells.js";
import { tell } from "../notices.js";
import { isSeen, nearestTo } from "./boards.js";
import { Controls } from "./controls.js";
import { overlayFor } from "./overlay.js";
import { paintOutline, paintSheet } from "./painting.js";
import { runCamera } from "./stream.js";
import { copyOf, Watcher } from "./watcher.js";

/**
 * @typedef {object} Exits
 * @property {(file: File, reading: {boards: FoundBoard[]} | null) => void} onTaken  Null if it is yet to be read.
 * @property {() => void} onFallback  The player wants a photo, and there is no live camera to take it with.
 */

document.head.append(h("link", { rel: "stylesheet", href: new URL("viewfinder.css", import.meta.url).href }));

export function isAvailable() {
  return Boolean(navigator.mediaDevices) && "requestVideoFrameCallback" in HTMLVideoElement.prototype;
}

/** @param {HTMLElement} container @param {Exits} exits */
export function openViewfinder(container, exits) {
  const leaving = new AbortController();
  fill(container, new Viewfinder(exits, leaving.signal).element);
  return { close: () => leaving.abort() };
}

class Viewfinder {
  /** The taken board that the buttons act on. @type {Board | undefined} */
  #chosen;
  #requests = 0;
  #controls;
  #watcher;

  /** @param {Exits} exits @param {AbortSignal} signal */
  constructor({ onTaken, onFallback }, signal) {
    /** @param {HTMLCanvasElement} picture @param {FoundBoard | null} found */
    const handOver = async (picture, found) => {
      const file = await asFile(picture);
      if (!signal.aborted) onTaken(file, found && { boards: [found] });
    };
    this.#controls = new Controls({
      photo: () => (this.#watcher.frame ? handOver(copyOf(this.#controls.video), null) : onFallback()),
      hint: () => this.#ask((this.#chosen?.overlay?.hints ?? 0) + 1),
      solution: () => this.#ask(this.#chosen?.overlay?.hints === 0 ? null : 0),
      play: () => this.#chosen?.taken && handOver(this.#chosen.taken.picture, this.#chosen.taken.found),
      next: () => this.#chooseNext(),
    });
    const { element, picture, video } = this.#controls;
    this.element = element;
    this.#watcher = new Watcher(picture);
    const listeners = {
      onFrame: () => this.#onFrame(),
      onPause: () => this.#withoutCamera(_("Starting the camera…")),
      onFailure: (/** @type {Error} */ failure) => this.#withoutCamera(failure.message),
    };
    runCamera(video, listeners, signal);
  }

  #onFrame() {
    this.#watcher.watch(this.#controls.video);
    const { boards, pen, frame } = this.#watcher;
    const seen = boards.seen;
    const taken = seen.filter((board) => board.taken);
    // With nothing in view the choice stands, so that the phone can be lowered to press a button.
    if (seen.length && !(this.#chosen && isSeen(this.#chosen))) {
      this.#chosen = nearestTo(taken, [pen.canvas.width / 2, pen.canvas.height / 2]);
    }
    for (const board of seen) {
      if (isOutdated(board)) board.overlay = null;
      paintOutline(pen, board.track.mesh, board === this.#chosen ? "chosen" : board.taken ? "taken" : "seen");
      if (board.overlay) paintSheet(pen, board.track.mesh, board.overlay.sheet);
    }
    this.#showButtons(taken.length > 1);
    this.#speak();
    this.element.dispatchEvent(new CustomEvent("painted", { bubbles: true, detail: { frame, boards: seen } }));
  }

  /** @param {boolean} hasOthers */
  #showButtons(hasOthers) {
    this.#controls.show({ hasBoard: Boolean(this.#chosen), hasOthers, hints: this.#chosen?.overlay?.hints });
  }

  #speak() {
    const board = this.#chosen;
    // A hint's words stay while the phone is lowered to read them.
    if (board?.overlay?.hints) return this.#controls.say(board.overlay.sentences);
    if (!(board?.taken && isSeen(board))) {
      const idle = engine.state === "starting" ? _("Getting ready…") : _("Point the camera at an Akari puzzle.");
      return this.#controls.say([this.#watcher.advice ?? idle], true);
    }
    const { rows } = board.taken.found;
    const size = { rows: rows.length, columns: rows[0].length };
    const got = _("Got it: {rows} × {columns}. Nothing is given away until you ask.", size);
    this.#controls.say(board.overlay?.sentences ?? [got]);
  }

  /** @param {string} sentence */
  #withoutCamera(sentence) {
    this.#watcher.pause();
    this.#controls.picture.width = 1; // which wipes the last frame
    this.#showButtons(false);
    this.#controls.say([sentence]);
  }

  /** @param {number | null} hints As in an overlay; null takes it away. */
  async #ask(hints) {
    const [board, request] = [this.#chosen, ++this.#requests];
    if (!board?.taken) return;
    try {
      const overlay = hints === null ? null : await overlayFor(board.taken.found, hints);
      if (request === this.#requests || board !== this.#chosen) board.overlay = overlay;
    } catch (error) {
      tell(sentenceFor(error));
    }
  }

  #chooseNext() {
    const taken = this.#watcher.boards.seen
      .filter((board) => board.taken)
      .sort((a, b) => Number(a.key) - Number(b.key));
    this.#chosen = taken.find((board) => Number(board.key) > Number(this.#chosen?.key)) ?? taken[0];
  }
}

/** A hint is of no use once the player has made more marks, and the next one must be asked for. @param {Board} board */
function isOutdated({ overlay, taken }) {
  return overlay?.hints && taken && !areEqual(cellsOf(overlay.found), cellsOf(taken.found));
}

/** @param {HTMLCanvasElement} picture */
async function asFile(picture) {
  const blob = await new Promise((resolve) => picture.toBlob(resolve, "image/jpeg", 0.92));
  return new File([blob], `${_("camera")}.jpg`, { type: "image/jpeg" });
}
