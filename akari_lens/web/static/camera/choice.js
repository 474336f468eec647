// The board that the buttons act on. It stays chosen under a hand, and while the phone is lowered to press a button.

/** @import { Point } from "../types.js" */
/** @import { Board, SeenBoard } from "./boards.js" */
/** @import { Mesh } from "./tracking/mesh.js" */
import { distance } from "./tracking/mesh.js";

const PLAIN = 0.9; // the clarity of a grid that is surely no part of a board under a hand

/** @param {Board} board @returns {board is SeenBoard} */
export const isSeen = (board) => Boolean(board.track?.isSeen);

/** @param {Mesh} one @param {Mesh} other */
export const overlap = (one, other) => one.holds(other.middle) || other.holds(one.middle);

export class Choice {
  /** @type {Board | undefined} */
  board;
  /** Where it was last seen. @type {Mesh | undefined} */
  #place;
  /** Those that have been in view with it, and so are on its page. @type {WeakSet<Board>} */
  #neighbours = new WeakSet();

  /** @param {SeenBoard[]} seen @param {Point} middle Of the frame. */
  follow(seen, middle) {
    const place = this.#place;
    const isOnNewPage = (/** @type {SeenBoard} */ other) => {
      const { mesh } = other.track;
      const isAimedAt = mesh.holds(middle) || (place && overlap(mesh, place));
      return isAimedAt && !this.#neighbours.has(other) && (other.taken || other.clarity >= PLAIN);
    };
    if (this.board && !isSeen(this.board) && seen.some(isOnNewPage)) this.drop();
    const away = (/** @type {SeenBoard} */ board) => distance(board.track.mesh.middle, middle);
    this.board ??= seen.filter(({ taken }) => taken).sort((a, b) => away(a) - away(b))[0];
    if (!this.board || !isSeen(this.board)) return;
    this.#place = this.board.track.mesh;
    for (const other of seen) this.#neighbours.add(other);
  }

  /** Its page has gone, and with that what was asked of it. */
  drop() {
    this.board?.help.clear();
    this.board = undefined;
    this.#neighbours = new WeakSet();
  }

  /** The other taken boards in view, the next one first. @param {SeenBoard[]} seen */
  others(seen) {
    const own = Number(this.board?.key);
    const all = seen.filter(({ taken }) => taken).sort((a, b) => Number(a.key) - Number(b.key));
    return [...all.filter(({ key }) => Number(key) > own), ...all.filter(({ key }) => Number(key) < own)];
  }
}
