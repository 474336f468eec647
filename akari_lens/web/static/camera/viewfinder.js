// The viewfinder: it outlines boards, takes them, follows their marks, and keeps what the player asks for on them.

/** @import { FoundBoard, Point, Screen } from "../types.js" */
/** @import { Board, SeenBoard } from "./boards.js" */
/** @import { Help } from "./help.js" */
/** @import { Kind } from "./stream.js" */
import { engine } from "../ask.js";
import { h } from "../dom.js";
import { _ } from "../language.js";
import { cellsOf } from "../model/cells.js";
import { survey } from "../model/light.js";
import { openFiles, openTaken } from "../opening.js";
import { harmlessDoubt } from "../screens/rules.js";
import { fileInput } from "../screens/start.js";
import { isSeen } from "./choice.js";
import { Controls } from "./controls.js";
import { paintDoubts, paintHelp, paintMarks, paintOutline } from "./painting.js";
import { Picture } from "./picture.js";
import { Stream } from "./stream.js";
import { copyOf, Watcher } from "./watcher.js";

const MARGIN = 0.6; // cells that show around the boards of a window
const LONG_UNREAD = 3; // readings

/** @param {Kind} kind @returns {Screen} */
export function viewfinderScreen(kind) {
  const leaving = new AbortController();
  return { element: new Viewfinder(kind, leaving.signal).element, close: () => leaving.abort() };
}

class Viewfinder {
  #kind;
  #picture;
  #controls;
  #watcher;
  #choice;

  /** @param {Kind} kind @param {AbortSignal} signal */
  constructor(kind, signal) {
    /** @param {HTMLCanvasElement} picture @param {(file: File) => unknown} open */
    const handOver = async (picture, open) => {
      const file = await asFile(picture, kind === "camera" ? _("camera") : _("window"));
      if (!signal.aborted) open(file);
    };
    /** @param {(help: Help, found: FoundBoard) => unknown} action */
    const onHelp = (action) => () => {
      const { board } = this.#choice;
      if (!board?.taken || !this.#watcher.frame) return;
      this.#choice.choose(board);
      action(board.help, board.taken.found);
    };
    const photo = fileInput({ id: "camera", accept: "image/*", capture: "environment" });
    const label = kind === "camera" ? _("What the camera sees") : _("The shared window");
    this.#kind = kind;
    this.#picture = new Picture(label, (point) => this.#chooseAt(point));
    const { canvas, video } = this.#picture;
    this.#watcher = new Watcher(canvas, kind);
    this.#choice = this.#watcher.boards.choice;
    this.#controls = new Controls(kind, {
      hint: onHelp((help, found) => help.hint(found)),
      earlier: onHelp((help) => help.back()),
      check: onHelp((help, found) => help.toggle("check", found)),
      solution: onHelp((help, found) => help.toggle("solve", found)),
      play: () => {
        const taken = this.#choice.board?.taken;
        if (taken) handOver(taken.picture, (file) => openTaken(file, taken.found));
      },
      photo: () => (this.#watcher.frame ? handOver(copyOf(video), (file) => openFiles([file], true)) : photo.click()),
      next: () => this.#others.length && this.#choice.choose(this.#others[0]),
      torch: () => stream.toggle("torch"),
      zoom: () => stream.toggle("zoom"),
      change: () => stream.change(),
      again: () => stream.start(),
    });
    this.element = h(
      "div",
      { class: `viewfinder of-${kind}` },
      this.#picture.element,
      ...this.#controls.elements,
      photo,
    );
    const starting =
      kind === "camera"
        ? _("Starting the camera…")
        : _("Choose the tab or window that your game is in, and put this one beside it.");
    const listeners = {
      onFrame: () => this.#onFrame(),
      onPause: () => this.#withoutFrames(starting, false),
      onFailure: (/** @type {Error} */ failure) => this.#withoutFrames(failure.message, true),
      onFeatures: this.#controls.offer.bind(this.#controls),
    };
    const stream = new Stream(kind, video, listeners, signal);
    stream.start();
  }

  /** The other taken boards in view, the next one first. */
  get #others() {
    const own = Number(this.#choice.board?.key ?? -1);
    const all = this.#watcher.boards.seen.filter(({ taken }) => taken).sort((a, b) => Number(a.key) - Number(b.key));
    return [...all.filter(({ key }) => Number(key) > own), ...all.filter(({ key }) => Number(key) < own)];
  }

  /** @param {Point} point */
  #chooseAt(point) {
    const tapped = this.#watcher.boards.seen.find(({ track }) => track.mesh.holds(point));
    if (tapped) this.#choice.choose(tapped);
  }

  #onFrame() {
    const frame = this.#watcher.watch(this.#picture.video);
    const { boards, pen } = this.#watcher;
    const { seen } = boards;
    this.#choice.follow(seen, [frame.width / 2, frame.height / 2], frame.time);
    const chosen = this.#choice.board;
    for (const board of seen) {
      const { taken, help, track } = board;
      paintOutline(pen, track.mesh, !taken ? "seen" : board === chosen ? "chosen" : "taken");
      if (taken && board === chosen) paintMarks(pen, track.mesh, taken.found);
      paintDoubts(pen, track.mesh, taken?.found.doubtful ?? board.doubtful);
      // A hint means nothing without its sentence.
      if (help.overlay && (board === chosen || help.command !== "hint")) paintHelp(pen, track.mesh, help.overlay);
    }
    if (this.#kind === "camera") this.#picture.fill();
    // A window's boards keep their place while a change of light loses one for a moment.
    else if (!chosen || isSeen(chosen) || this.#watcher.advice)
      this.#picture.closeIn(seen.filter(({ taken }) => taken).flatMap(around));
    const help = chosen?.taken ? chosen.help : undefined;
    this.#controls.show({ hasFrames: true, hasOthers: this.#others.length > 0, help });
    this.#speak();
    this.element.dispatchEvent(new CustomEvent("painted", { bubbles: true, detail: { frame, boards: seen, chosen } }));
  }

  #speak() {
    const { board } = this.#choice;
    const { advice, boards } = this.#watcher;
    // A hint's words stay while the phone is lowered to read them.
    if (board?.taken && (isSeen(board) || board.help.command === "hint")) {
      const { help, taken } = board;
      const asked = help.overlay?.sentence ?? (help.command && _("Thinking…"));
      const aside = asideOn(board, this.#picture.canvas, !asked && this.#others.length > 0);
      return this.#controls.say([
        asked || aboutBoard(taken.found),
        ...(aside && help.command !== "hint" ? [aside] : []),
      ]);
    }
    if (board?.taken && (this.#others.length || !advice))
      return this.#controls.say([_("Your board is out of sight.")], true);
    const waiting = engine.state === "starting" ? _("Getting ready…") : _("Looking for a board…");
    const hasDoubts = boards.seen.some(({ doubtful }) => doubtful.length);
    const legend = hasDoubts ? [_("Cells with a question mark were not read surely.")] : [];
    this.#controls.say([advice ?? waiting, ...legend], true);
  }

  /** @param {string} sentence @param {boolean} hasFailed */
  #withoutFrames(sentence, hasFailed) {
    const { board } = this.#choice;
    this.#watcher.pause();
    this.#picture.canvas.width = 1; // which wipes the last frame
    this.#controls.show({ hasFailed, help: board?.taken ? board.help : undefined });
    this.#controls.say([sentence]);
  }
}

/** It knows only the rules, so it gives nothing away. @param {FoundBoard} found */
function aboutBoard(found) {
  const { rows, doubtful_marks: doubtful } = found;
  if (!doubtful.length && survey(cellsOf(found)).isSolved) return _("Solved!");
  return _("Got it: {rows} × {columns}", { rows: rows.length, columns: rows[0].length });
}

/** @param {Board} board @param {HTMLCanvasElement} frame @param {boolean} mayChoose */
function asideOn({ unread, track, taken }, { width, height }, mayChoose) {
  const cornerCells = track?.mesh.corners.map(([x, y]) => track.mesh.at([x ? x - 0.5 : 0.5, y ? y - 0.5 : 0.5]));
  const isCut = cornerCells?.some(([x, y]) => x < 0 || y < 0 || x > width || y > height);
  if (isCut || unread >= LONG_UNREAD) return _("Show the whole board, so that every mark is read.");
  if (taken?.found.doubtful_marks.length) return _("A dashed ring is a mark that was not read surely.");
  if (mayChoose) return _("Tap another board to choose it.");
  return taken && aboutPuzzle(taken.found);
}

/** @param {FoundBoard} found */
function aboutPuzzle({ status, doubtful: { length } }) {
  if (!length) return status === "multiple" && _("This puzzle can be solved in more than one way.");
  return status === "solved" ? harmlessDoubt(length) : _("Cells with a question mark were not read surely.");
}

/** @param {SeenBoard} board */
function around({ track: { mesh } }) {
  return mesh.corners.map(([x, y]) => mesh.at([x ? x + MARGIN : -MARGIN, y ? y + MARGIN : -MARGIN]));
}

/** @param {HTMLCanvasElement} picture @param {string} name */
async function asFile(picture, name) {
  const blob = await new Promise((resolve) => picture.toBlob(resolve, "image/jpeg", 0.92));
  return new File([blob], `${name}.jpg`, { type: "image/jpeg" });
}
