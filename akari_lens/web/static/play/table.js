// One game in play: it joins the game, its board and its coach, and turns taps and drags into moves.

/** @import { AsRead, Cell, Cells, SavedGame } from "../types.js" */
/** @import { Photo } from "../board/canvases.js" */
import { Board } from "../board/board.js";
import { decoded, drawFlat } from "../board/canvases.js";
import { EASY_TO_TAP } from "../board/viewport.js";
import { areEqual, at, CROSS, changed, entries, isOpen, isSame, OPEN, withoutMarks } from "../model/cells.js";
import { Game } from "../model/game.js";
import { survey } from "../model/light.js";
import { afterDrag, afterTap, toggled } from "../model/marking.js";
import { remember } from "../navigation.js";
import * as games from "../storage/games.js";
import * as sources from "../storage/sources.js";
import { Clock } from "./clock.js";
import { Coach } from "./coach.js";
import { Legend } from "./legend.js";

const DOUBLE_TAP = 500; // milliseconds
const MOST_FLAGGED = 12; // doubtful cells beside the legend, which flags its tiles; more would hide the board

export class Table {
  /** While the puzzle is being corrected. @type {Legend | null} */
  legend = null;
  /** Correcting starts on the clean board, since the picture would hide a misread cell. */
  #correctsOnPicture = false;
  /** @type {Photo | null} */
  photo = null;
  onChange = () => {};
  /** The cell in which a tap has just made a hint's move. @type {{cell: Cell, time: number} | null} */
  #followed = null;

  /** @param {SavedGame} saved @param {string[]} notes They are said until the first move. */
  constructor(saved, notes) {
    this.notes = notes;
    this.game = new Game(saved, () => this.#moved());
    this.clock = new Clock(this.game);
    this.board = new Board(saved.start.length, saved.start[0].length);
    this.coach = new Coach(this.game, (isNews) => (isNews ? this.#showNews() : this.show()));
    if (this.game.isUncertain) this.legend = new Legend(this);
  }

  get isCorrecting() {
    return this.legend !== null;
  }

  close() {
    this.onChange = () => {};
    this.clock.tick();
    this.coach.close();
    this.board.close();
  }

  get hasPicture() {
    return Boolean(this.game.saved.place?.nodes.length);
  }

  get showsPicture() {
    return this.photo !== null && (this.isCorrecting ? this.#correctsOnPicture : this.game.saved.showsPicture);
  }

  switchPicture() {
    if (this.isCorrecting) this.#correctsOnPicture = !this.showsPicture;
    else games.save(Object.assign(this.game.saved, { showsPicture: !this.showsPicture }));
    this.show();
    if (!this.photo) this.coach.inTurn(() => this.loadPicture());
  }

  /** The size comes before the tiles, since at another size those are other cells. */
  get asksSize() {
    const { doubts, told } = this.game.read;
    return this.isCorrecting && this.game.isUncertain && doubts.size && Boolean(told);
  }

  /** Marks in the picture would show through a cleared board, so the clean one takes its place. */
  restart() {
    const { cells, doubts } = this.game.read;
    if (doubts.marks.length || !areEqual(cells, withoutMarks(cells))) this.game.saved.showsPicture = false;
    this.game.restart();
    this.show();
  }

  get isSmall() {
    return this.board.viewport.fitted < 0.75 * EASY_TO_TAP;
  }

  async loadPicture() {
    const { place } = this.game.saved;
    if (!place || !this.hasPicture || this.photo) return;
    this.photo = await decoded(await sources.previewOf(place.source, place.page ?? 1));
    drawFlat(this.board.picture, this.photo, place.nodes);
    this.show();
  }

  /** @param {Cell[]} [path] A drag that has not ended yet. */
  show(path = []) {
    const { game, coach, legend } = this;
    const cells = path.length ? changed(game.cells, afterDrag(game.cells, path)) : game.cells;
    this.board.show(cells, {
      changed: unlikePicture(game.read, cells),
      asked: legend && !this.asksSize ? legend.chosen : [],
      doubt: legend && game.doubtful.length > MOST_FLAGGED ? [] : game.doubtful,
      "doubt-mark": game.doubtfulMarks.filter((mark) => !game.doubtful.some((cell) => isSame(cell, mark))),
      ...(this.isCorrecting ? {} : coach.notes),
    });
    this.board.draw(this.isCorrecting ? undefined : coach.lesson?.stage);
    legend?.show();
    this.onChange();
  }

  /** @param {boolean} isOn */
  setCorrecting(isOn) {
    if (isOn === this.isCorrecting) return;
    if (!isOn || this.coach.remark?.status !== "uncertain") this.coach.remark = null;
    this.legend = isOn ? new Legend(this) : null;
    this.#correctsOnPicture = false;
    this.show();
    if (isOn) this.board.reveal(this.game.doubtful);
  }

  /** @param {Cell} cell */
  dragsFrom(cell) {
    return !this.isCorrecting && isOpen(at(this.game.cells, cell));
  }

  /** @param {Cell[]} path */
  dragging(path) {
    this.show(path);
  }

  /** @param {Cell[]} path */
  drag(path) {
    this.game.play(afterDrag(this.game.cells, path));
  }

  /** @param {Cell} cell @param {boolean} isSecondary */
  tap(cell, isSecondary) {
    if (this.legend) return this.legend.chooseCell(cell);
    if (isSecondary) return this.toggle(cell, CROSS);
    const value = at(this.game.cells, cell);
    const isDoubtful = this.game.doubtful.some((each) => isSame(each, cell));
    if (!isOpen(value) && (isDoubtful || this.game.isUncertain)) return this.#askAbout(cell);
    // A hint's cell takes the hint's mark at one tap, and a second tap, by habit or by accident, does not spoil it.
    const followed = this.#followed;
    const time = performance.now();
    this.#followed = null;
    if (followed && isSame(followed.cell, cell) && time - followed.time < DOUBLE_TAP) return;
    const told = this.coach.lesson?.told.find(([each]) => isSame(each, cell))?.[1];
    const isFollowing = told !== undefined && told !== value;
    this.game.play([[cell, isFollowing ? told : afterTap(value)]]);
    if (isFollowing) this.#followed = { cell, time };
  }

  /** @param {Cell} cell @param {string} mark */
  toggle(cell, mark) {
    if (!this.isCorrecting) this.game.play([[cell, toggled(at(this.game.cells, cell), mark)]]);
  }

  /** @param {Cell} cell */
  #askAbout(cell) {
    this.setCorrecting(true);
    this.legend?.chooseCell(cell);
  }

  #moved() {
    this.clock.tick();
    delete this.game.saved.isTrial;
    games.save(this.game.saved);
    if (this.notes.length) remember({ notes: [] });
    this.notes = [];
    this.#followed = null;
    const step = this.coach.lesson?.step;
    this.coach.follow();
    this.show();
    // The next step may lie elsewhere. The board waits until a double tap would be over.
    const { lesson } = this.coach;
    const { cells } = this.game;
    if (lesson && lesson.step !== step) setTimeout(() => cells === this.game.cells && this.#showNews(), DOUBLE_TAP);
  }

  #showNews() {
    if (this.coach.remark?.status === "uncertain") this.setCorrecting(true); // help needs a doubtful tile
    this.show();
    const { lesson, notes } = this.coach;
    // All that the reason will light comes into view at once, so that the board stays still from sentence to sentence.
    const stages = lesson?.step.stages.filter(({ depth }) => depth === "move" && lesson.stage.depth === depth) ?? [];
    this.board.reveal([notes, ...stages.map(({ lit }) => lit)].flatMap((each) => Object.values(each).flat()));
  }
}

/** Where the picture may not show what is on the board, the clean cell covers it. @param {AsRead} read @param {Cells} cells */
function unlikePicture({ cells: start, doubts, told }, cells) {
  const [then, now] = [survey(start).lightings, survey(cells).lightings];
  const differing = entries(cells).filter(([cell, value]) => {
    const [r, c] = cell;
    if (then[r][c].isLit && !now[r][c].isLit) return true; // a screenshot shows its own lamps' light
    const isOnlyMarked = at(start, cell) === OPEN && isOpen(value);
    return value !== at(start, cell) && !isOnlyMarked;
  });
  return [...[...differing, ...(told?.settings ?? [])].map(([cell]) => cell), ...doubts.cells, ...doubts.guessed];
}
