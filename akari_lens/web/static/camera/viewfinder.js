// The viewfinder: it outlines boards, takes them, follows their marks, and keeps what the player asks for on them.

/** @import { FoundBoard, Point, Screen } from "../types.js" */
/** @import { Board } from "./boards.js" */
/** @import { Help } from "./help.js" */
/** @import { Kind } from "./stream.js" */
import { engine } from "../ask.js";
import { _, ngettext } from "../language.js";
import { cellsOf } from "../model/cells.js";
import { survey } from "../model/light.js";
import { openFiles, openTaken } from "../opening.js";
import { fileInput } from "../screens/start.js";
import { isSeen } from "./choice.js";
import { Controls } from "./controls.js";
import { paintDoubts, paintMarks, paintOutline, paintSheet } from "./painting.js";
import { Stream } from "./stream.js";
import { copyOf, Watcher } from "./watcher.js";

const MARGIN = 1.2; // cells that show around the board of a window
const LONG_UNREAD = 3; // readings

/** @param {Kind} kind @returns {Screen} */
export function viewfinderScreen(kind) {
  const leaving = new AbortController();
  return { element: new Viewfinder(kind, leaving.signal).element, close: () => leaving.abort() };
}

class Viewfinder {
  #choice;
  #kind;
  #controls;
  #watcher;

  /** @param {Kind} kind @param {AbortSignal} signal */
  constructor(kind, signal) {
    /** @param {HTMLCanvasElement} picture @param {(file: File) => unknown} open */
    const handOver = async (picture, open) => {
      const file = await asFile(picture, kind === "camera" ? _("camera") : _("window"));
      if (!signal.aborted) open(file);
    };
    /** @param {(taken: NonNullable<Board["taken"]>, help: Help) => unknown} action */
    const onChosen = (action) => () => {
      const { board } = this.#choice;
      if (board?.taken) action(board.taken, board.help);
    };
    /** @param {(help: Help, found: FoundBoard) => unknown} action */
    const onHelp = (action) => onChosen(({ found }, help) => this.#watcher.frame && action(help, found));
    const photo = fileInput({ id: "camera", accept: "image/*", capture: "environment" });
    this.#kind = kind;
    this.#controls = new Controls(kind, {
      photo: () => (this.#watcher.frame ? handOver(copyOf(video), (file) => openFiles([file], true)) : photo.click()),
      hint: onHelp((help, found) => help.hint(found)),
      check: onHelp((help, found) => help.toggle("check", found)),
      solution: onHelp((help, found) => help.toggle("solve", found)),
      play: onChosen(({ found, picture }) => handOver(picture, (file) => openTaken(file, found))),
      next: () => this.#chooseNext(),
      lens: () => (kind === "camera" ? stream.nextLens() : stream.start()),
      again: () => stream.start(),
    });
    const { element, picture, video, lens } = this.#controls;
    element.append(photo);
    this.element = element;
    this.#watcher = new Watcher(picture, kind);
    this.#choice = this.#watcher.boards.choice;
    const starting =
      kind === "camera"
        ? _("Starting the camera…")
        : _("Choose the tab or window that your game is in, and put this one beside it.");
    const listeners = {
      onFrame: () => this.#onFrame(),
      onPause: () => this.#withoutFrames(starting, false),
      onFailure: (/** @type {Error} */ failure) => this.#withoutFrames(failure.message, true),
      onLenses: (/** @type {number} */ count) => lens.toggleAttribute("hidden", count < 2),
    };
    const stream = new Stream(kind, video, listeners, signal);
    stream.start();
  }

  #onFrame() {
    this.#watcher.watch(this.#controls.video);
    const { boards, pen, frame } = this.#watcher;
    const { seen } = boards;
    this.#choice.follow(seen, [pen.canvas.width / 2, pen.canvas.height / 2]);
    const chosen = this.#choice.board;
    for (const board of seen) {
      const { taken, help, track } = board;
      paintOutline(pen, track.mesh, board === chosen ? "chosen" : taken ? "taken" : "seen");
      if (taken && board === chosen) paintMarks(pen, track.mesh, taken.found);
      paintDoubts(pen, track.mesh, board.doubtful);
      if (help.overlay) paintSheet(pen, track.mesh, help.overlay.sheet);
    }
    if (this.#kind === "window") this.#closeIn();
    this.#controls.show(chosen?.help, this.#choice.others(seen).length > 0, true);
    this.#speak();
    this.element.dispatchEvent(new CustomEvent("painted", { bubbles: true, detail: { frame, boards: seen, chosen } }));
  }

  /** In a window the board is often a small part. It keeps its place while a change of light loses it for a moment. */
  #closeIn() {
    const { board } = this.#choice;
    if (!board || (!isSeen(board) && this.#watcher.advice)) return this.#controls.closeIn();
    if (!isSeen(board)) return;
    const { mesh } = board.track;
    const outwards = (/** @type {Point} */ corner) => corner.map((at) => (at ? at + MARGIN : -MARGIN));
    this.#controls.closeIn(mesh.corners.map((corner) => mesh.at(/** @type {Point} */ (outwards(corner)))));
  }

  #speak() {
    const { board } = this.#choice;
    const { advice, boards } = this.#watcher;
    const found = board?.taken?.found;
    const said = board?.help.overlay?.sentences;
    const meanwhile = found && (board.help.command ? [_("Thinking…")] : aboutBoard(found));
    const sentences = meanwhile ? [...(said ?? meanwhile), ...aboutDoubts(found)] : [];
    if (board && isSeen(board)) return this.#controls.say([...sentences, ...aboutDelay(board)]);
    const hasOthers = this.#choice.others(boards.seen).length > 0;
    const lost = hasOthers
      ? _("Your board is hidden or out of view. Next board moves on to another.")
      : _("Your board is out of sight. The buttons still act on it.");
    const aboutLoss = board?.misses ? [lost] : [];
    // A hint's words stay while the phone is lowered to read them.
    if (said && board?.help.command === "hint") return this.#controls.say([...sentences, ...aboutLoss]);
    if (hasOthers) return this.#controls.say([lost], true);
    const waiting = engine.state === "starting" ? _("Getting ready…") : _("Looking for a board…");
    const hasDoubts = boards.seen.some(({ doubtful }) => doubtful.length);
    const legend = hasDoubts ? [_("Cells with a question mark were not read surely.")] : [];
    this.#controls.say([advice ?? waiting, ...legend, ...aboutLoss], true);
  }

  /** @param {string} sentence @param {boolean} hasFailed */
  #withoutFrames(sentence, hasFailed) {
    this.#watcher.pause();
    this.#controls.picture.width = 1; // which wipes the last frame
    this.#controls.again.hidden = !hasFailed;
    this.#controls.show(this.#choice.board?.help, false, false);
    this.#controls.say([sentence]);
  }

  #chooseNext() {
    this.#choice.board = this.#choice.others(this.#watcher.boards.seen)[0] ?? this.#choice.board;
  }
}

/** It knows only the rules, so it gives nothing away. @param {FoundBoard} found */
function aboutBoard(found) {
  const { rows, player, doubtful_marks: doubtful } = found;
  if (!doubtful.length && survey(cellsOf(found)).isSolved) {
    return [_("Solved!"), _("Complete: every cell is lit, and every rule is kept.")];
  }
  const size = { rows: rows.length, columns: rows[0].length };
  const sentences = [_("Got it: {rows} × {columns}. Nothing is given away until you ask.", size)];
  const lamps = ngettext("{count} lamp", "{count} lamps", player.lamps.length);
  const crosses = ngettext("{count} cross", "{count} crosses", player.crosses.length);
  if (player.lamps.length || player.crosses.length)
    sentences.push(_("Your marks: {lamps}, {crosses}.", { lamps, crosses }));
  return sentences;
}

/** @param {FoundBoard} found */
function aboutDoubts({ doubtful_marks: doubtful }) {
  return doubtful.length ? [_("A dashed ring is a mark that was not read surely.")] : [];
}

/** The tracker follows a part of a board, but a reading needs the whole. @param {Board} board */
function aboutDelay({ taken, unread }) {
  return taken && unread >= LONG_UNREAD ? [_("New marks are read once the whole board is in view.")] : [];
}

/** @param {HTMLCanvasElement} picture @param {string} name */
async function asFile(picture, name) {
  const blob = await new Promise((resolve) => picture.toBlob(resolve, "image/jpeg", 0.92));
  return new File([blob], `${name}.jpg`, { type: "image/jpeg" });
}
