// The board that the buttons act on: the one that the camera is aimed at, or the one that was tapped.

/** @import { Point } from "../types.js" */
/** @import { Board, SeenBoard } from "./boards.js" */
/** @import { Mesh } from "./tracking/mesh.js" */
import { distance } from "./tracking/mesh.js";

const PLAIN = 0.9; // the confidence of a grid that is surely no part of a board under a hand
const DWELL = 400; // milliseconds on another board, so that passing over one does not choose it
const NEARER = 0.8; // times as far from the aim as the chosen board, so that the choice does not flicker between two
const MOVED = 0.3; // of a board's diagonal, by which a corner has moved once the camera is aimed anew

/** @param {Board} board @returns {board is SeenBoard} */
export const isSeen = (board) => Boolean(board.track?.isSeen);

/** @param {Mesh} one @param {Mesh} other */
export const overlap = (one, other) => one.holds(other.middle) || other.holds(one.middle);

export class Choice {
  /** @type {Board | undefined} */
  board;
  /** Whether the player has tapped it, or asked about it. */
  #isMeant = false;
  /** The boards of the page in view, each with where it was when the choice was made. @type {Map<Board, Mesh>} */
  #page = new Map();
  /** Those that have been in view beside the chosen one. @type {WeakSet<Board>} */
  #neighbours = new WeakSet();
  /** @type {{board: Board, since: number} | undefined} */
  #rival;

  /** @param {SeenBoard[]} seen @param {Point} aim @param {number} time */
  follow(seen, aim, time) {
    const plain = seen.filter(({ taken, confidence }) => taken || confidence >= PLAIN);
    if (plain.length && !seen.some((board) => this.#page.has(board))) this.drop();
    for (const board of plain) if (!this.#page.has(board)) this.#page.set(board, board.track.mesh);
    const chosen = this.board;
    if (chosen && isSeen(chosen)) for (const board of seen) this.#neighbours.add(board);
    // One that is still being read counts too, or the buttons would act on its neighbour meanwhile.
    const [nearest] = plain.filter(({ taken }) => taken).sort((a, b) => away(a, aim) - away(b, aim));
    const aimed = (chosen && !isSeen(chosen) ? plain : seen).find(({ track }) => track.mesh.holds(aim)) ?? nearest;
    if (!aimed || aimed === chosen || !this.#givesWayTo(aimed, aim)) this.#rival = undefined;
    else if (!chosen?.taken) this.choose(aimed, false);
    else if (this.#rival?.board !== aimed) this.#rival = { board: aimed, since: time };
    else if (time - this.#rival.since >= DWELL) this.choose(aimed, false);
  }

  /** One that is meant stays chosen until the camera is aimed anew. @param {Board} board */
  choose(board, isMeant = true) {
    if (board !== this.board) this.#neighbours = new WeakSet();
    this.board = board;
    this.#isMeant = isMeant;
    this.#rival = undefined;
    for (const each of [board, ...this.#page.keys()]) if (isSeen(each)) this.#page.set(each, each.track.mesh);
  }

  /** The page has gone, and with it all that was asked of its boards. */
  drop() {
    for (const board of this.#page.keys()) board.help.clear();
    this.#page.clear();
    this.board = undefined;
  }

  /** @param {SeenBoard} aimed @param {Point} aim */
  #givesWayTo(aimed, aim) {
    const { board } = this;
    const before = this.#page.get(aimed);
    const isAimedAnew = Boolean(before && hasMoved(before, aimed.track.mesh));
    if (!board) return true;
    // A board that is hidden while its neighbours stay where they were is under a hand.
    if (!isSeen(board)) return isAimedAnew || !board.taken || !this.#neighbours.has(aimed);
    return (isAimedAnew || !this.#isMeant) && away(aimed, aim) < NEARER * away(board, aim);
  }
}

/** In the board's own size, or a small one would win from within a large one. @param {SeenBoard} board @param {Point} aim */
const away = ({ track: { mesh } }, aim) => distance(mesh.middle, aim) / diagonalOf(mesh);

/** @param {Mesh} mesh */
const diagonalOf = (mesh) => distance(mesh.at(mesh.corners[0]), mesh.at(mesh.corners[2]));

/** @param {Mesh} before @param {Mesh} now */
function hasMoved(before, now) {
  return now.corners.some((corner) => distance(before.at(corner), now.at(corner)) > MOVED * diagonalOf(before));
}
