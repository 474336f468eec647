// The boards that the camera has seen: what the engine remembers of each, and where each is now.

/** @import { Cell, FoundBoard, Point, Detection } from "../types.js" */
/** @import { Frame } from "./tracking/frame.js" */
import { areEqual, cellsOf } from "../model/cells.js";
import { Choice, isSeen, overlap } from "./choice.js";
import { Help } from "./help.js";
import { Track } from "./tracking/track.js";

/**
 * @typedef {object} Board
 * @property {string} key
 * @property {string} state
 * @property {Track | null} track
 * @property {number} confidence  Of the frame that its track compares with.
 * @property {{found: FoundBoard, picture: HTMLCanvasElement, confidence: number} | null} taken
 * @property {Cell[]} doubtful  Of one that has not been taken.
 * @property {number} unread  How many readings in a row have been without it.
 * @property {number} misses  How many of those came while it was out of sight.
 * @property {number} lastSeen
 * @property {Help} help
 *
 * @typedef {Board & {track: Track}} SeenBoard
 */

const MOST_UNSEEN = 3; // boards that are remembered out of sight, besides the chosen one
const LONGEST_UNSEEN = 3000; // milliseconds, after which a solution is put away, so that it never comes back unasked

export class Boards {
  choice = new Choice();
  /** @type {Board[]} the latest to be read first */
  #all = [];
  #count = 0;

  /** Those whose place in the present frame is known. */
  get seen() {
    return this.#all.filter(isSeen);
  }

  get states() {
    return Object.fromEntries(this.#all.map(({ key, state }) => [key, state]));
  }

  /** @param {Frame} frame */
  follow(frame) {
    for (const board of this.#all) {
      board.track?.follow(frame);
      if (isSeen(board)) board.lastSeen = frame.time;
      else if (frame.time - board.lastSeen > LONGEST_UNSEEN && board.help.command === "solve") board.help.clear();
    }
  }

  loseSight() {
    for (const board of this.#all) board.track = null;
  }

  /**
   * Takes in a reading, whose frame is old by now.
   * @param {Detection[]} detections
   * @param {HTMLCanvasElement} picture That frame in full.
   * @param {Frame[]} frames From that frame to the present one.
   * @param {number} [scale] The frames' pixels to one of the picture's.
   */
  read(detections, picture, frames, scale = 1) {
    const shrunk = (/** @type {Point[]} */ row) => row.map(([x, y]) => /** @type {Point} */ ([x * scale, y * scale]));
    const read = detections.map((each) => this.#updated({ ...each, nodes: each.nodes.map(shrunk) }, picture, frames));
    const others = this.#all.filter((board) => !read.includes(board));
    const solved = read.filter((_, index) => detections[index].is_solved);
    // A taken board may be hidden from a reading by a hand. It gives way only to another puzzle in its place.
    for (const other of others) {
      if (!other.taken || solved.some((board) => areInOnePlace(board, other))) other.track = null;
    }
    for (const board of read) {
      if (others.some((other) => areInOnePlace(board, other))) board.track = null;
    }
    for (const other of others) {
      other.unread++;
      other.misses = isSeen(other) ? 0 : other.misses + 1;
    }
    const chosen = this.choice.board;
    const unseen = others.filter((other) => !isSeen(other) && other !== chosen);
    unseen.sort((a, b) => Number(!a.taken) - Number(!b.taken));
    const [latestUntaken] = unseen.filter((other) => !other.taken);
    const kept = new Set([chosen, ...unseen.slice(0, MOST_UNSEEN), latestUntaken]);
    this.#all = [...read, ...others.filter((other) => isSeen(other) || kept.has(other))];
  }

  /** @param {Detection} detection @param {HTMLCanvasElement} picture @param {Frame[]} frames */
  #updated({ key, state, nodes, confidence, doubtful, is_turned: isTurned, board: found }, picture, [first, ...since]) {
    const board = this.#all.find((known) => known.key === key) ?? this.#fresh();
    board.state = state;
    board.unread = board.misses = 0;
    board.doubtful = doubtful;
    if (isTurned) board.track = null; // whose first cell is at another corner
    if (found) take(board, found, picture, confidence);
    // A frame with a finger in it is a poor one to compare others with.
    if (isSeen(board) && confidence < board.confidence) return board;
    const track = new Track(first, nodes);
    for (const frame of since) track.follow(frame);
    if (track.isSeen) Object.assign(board, { track, confidence });
    return board;
  }

  /** @returns {Board} */
  #fresh() {
    return {
      key: String(this.#count++),
      state: "",
      track: null,
      confidence: 0,
      taken: null,
      doubtful: [],
      unread: 0,
      misses: 0,
      lastSeen: 0,
      help: new Help(),
    };
  }
}

/**
 * The picture, and the nodes that go with it, give way only to a clearer one, or to one with other marks.
 * @param {Board} board @param {FoundBoard} found @param {HTMLCanvasElement} picture @param {number} confidence
 */
function take(board, found, picture, confidence) {
  const before = board.taken;
  const isBetter = !before || confidence >= before.confidence || !areEqual(cellsOf(found), cellsOf(before.found));
  board.taken = isBetter
    ? { found, picture, confidence }
    : { ...before, found: { ...found, nodes: before.found.nodes } };
  board.help.follow(found);
}

/** @param {Board} one @param {Board} other */
const areInOnePlace = (one, other) => isSeen(one) && isSeen(other) && overlap(one.track.mesh, other.track.mesh);
