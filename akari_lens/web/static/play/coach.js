// Hint, Check and Solve. Each is an action: it speaks once, and what it said goes when the board moves on.

/** @import { Cell, Cells, Mend, Play, Solution, Stage, Verdict } from "../types.js" */
/** @import { Game } from "../model/game.js" */
/** @import { Notes } from "../board/painting.js" */
import * as ask from "../ask.js";
import { sentenceFor } from "../failure.js";
import { _, ngettext } from "../language.js";
import { areEqual, at, CROSS, changed, isOpen, LAMP, OPEN, setTo } from "../model/cells.js";
import { Lesson } from "../model/lesson.js";
import * as games from "../storage/games.js";

/**
 * @typedef {object} Remark
 * @property {(string | Stage)[]} lines
 * @property {string} [unshown]  For screen readers, since the board shows it.
 * @property {Notes} [notes]
 * @property {Cells} [about]  The board that was judged.
 * @property {Cell[]} [flagged]  All that were wrong on it, once some have been taken away.
 * @property {boolean} [isFailure]
 * @property {string} [status]  Of the puzzle.
 * @property {{draft: Solution, index: number}} [mending]  The mend that is shown.
 * @property {boolean} [isMended]
 */

export class Coach {
  /** @type {Lesson | null} */
  lesson = null;
  /** Said in place of a lesson, or as a failure over it. @type {Remark | null} */
  remark = null;
  /** Whether an action has taken long enough to say so. */
  isWaiting = false;
  /** How many actions are under way or queued. */
  turns = 0;
  #queue = Promise.resolve();
  #isClosed = false;

  /** @param {Game} game @param {(isNews: boolean) => void} onChange News may bring cells into view. */
  constructor(game, onChange) {
    this.game = game;
    this.onChange = onChange;
  }

  /** Call it after each move. */
  follow() {
    this.remark = this.remark && stillWrong(this.remark, this.game.cells);
    if (!this.lesson?.follow(this.game.cells)) this.lesson = null;
  }

  close() {
    this.#isClosed = true;
  }

  /** A new hint's nudge, or else one stage more of this one. */
  hint() {
    this.inTurn(async () => {
      const isOutdated = this.lesson?.stray && this.lesson.showsMove;
      if (this.lesson && !isOutdated) this.lesson.deepen();
      else await this.#learn("nudge");
    });
  }

  stepOn() {
    this.inTurn(async () => this.lesson?.deepen());
  }

  dismiss() {
    this.inTurn(async () => {
      this.lesson = null;
    });
  }

  stepBack() {
    this.inTurn(async () => this.lesson?.stepBack());
  }

  toNextLamp() {
    this.inTurn(() => this.#learn("move", { to_next_lamp: true }));
  }

  /** The next step that is not routine, after only those that it rests on. */
  toCrux() {
    this.inTurn(() => this.#learn("move", { crux: true }));
  }

  doIt() {
    this.inTurn(async () => {
      if (!this.lesson) await this.#learn("move");
      const { lesson } = this;
      if (!lesson) return;
      while (!lesson.showsMove) lesson.deepen();
      this.onChange(true); // which brings the move into view
      this.game.play(lesson.safeMove(this.game.cells));
    });
  }

  check() {
    this.inTurn(async () => {
      const checked = await this.asked("check");
      const { mistakes } = checked;
      const cellsThat = (/** @type {boolean} */ go) =>
        mistakes.filter((each) => each.must_go === go).map(({ cell }) => cell);
      const notes = { wrong: cellsThat(true), trouble: cellsThat(false), reason: checked.overlooked };
      const summary = checked.brief || checked.summary;
      if (mistakes.length === 1) return this.tell(checked, mistakes, mistakes[0].lit);
      const unshown = checked.brief ? checked.summary.replace(summary, "") : mistakes.map(({ text }) => text).join(" ");
      this.tell({ ...checked, summary }, [], notes, unshown);
    });
  }

  solve() {
    this.inTurn(async () => {
      const solution = await this.asked("solve");
      if (!solution.is_solution) return this.tell(solution);
      this.lesson = null;
      this.game.solve(solution.lamps);
      if (solution.status !== "multiple") return;
      const summary = _("This puzzle can be solved in more than one way.");
      this.tell({ ...solution, summary, fault: null }, [_("This is one of them. Undo takes it back.")]);
    });
  }

  /** Of a puzzle with several solutions: its loose cells and a mend, and at each further call the next mend. */
  suggestMend() {
    this.inTurn(async (before) => {
      const shown = before?.mending;
      const draft = shown?.draft ?? (await this.asked("solve"));
      if (draft.status !== "multiple") return this.tell(draft);
      const { mends, mend_sentences: sentences, loose_cells: loose } = draft;
      const index = shown && mends.length ? (shown.index + 1) % mends.length : 0;
      const shaded = ngettext("{count} shaded cell is loose.", "{count} shaded cells are loose.", loose.length);
      this.lesson = null;
      this.remark = {
        lines: mends.length ? [shaded, sentences[index]] : [draft.summary],
        notes: { loose, reason: mends[index]?.map(({ cell }) => cell) ?? [] },
        mending: { draft, index },
      };
    });
  }

  /** @param {Mend} mend */
  useMend(mend) {
    this.game.mend(mend);
    const notes = { reason: mend.map(({ cell }) => cell) };
    this.remark = { lines: [_("The puzzle now has one solution.")], notes, isMended: true };
    this.onChange(false);
  }

  /** @param {Verdict} verdict @param {Remark["lines"]} [more] @param {Notes} [notes] @param {string} [unshown] */
  tell({ summary, fault, status }, more = [], notes = {}, unshown = "") {
    this.lesson = null;
    const trouble = [...(notes.trouble ?? []), ...(fault?.cells ?? [])];
    this.remark = { lines: [summary, ...more], unshown, notes: { ...notes, trouble }, about: this.game.cells, status };
  }

  /**
   * Actions run one after another, so that quick taps all count.
   * @param {(before: Remark | null) => Promise<unknown>} action It is given the remark that it ends.
   */
  inTurn(action) {
    this.turns++;
    this.#queue = this.#queue.then(async () => {
      if (this.#isClosed) return;
      const slow = setTimeout(() => this.#wait(), 250);
      try {
        const before = this.remark;
        this.remark = null;
        await action(before);
        if (this.lesson?.stage.is_reminder) games.save(Object.assign(this.game.saved, { isReminded: true }));
      } catch (error) {
        if (!this.#isClosed) this.remark = { lines: [sentenceFor(error)], isFailure: true };
      }
      clearTimeout(slow);
      this.isWaiting = false;
      this.turns--;
      if (!this.#isClosed) this.onChange(true);
    });
    if (!this.#isClosed) this.onChange(false);
  }

  /**
   * Asks again if the player has moved meanwhile.
   * @template {"hint" | "check" | "solve"} Name @param {Name} name @param {Partial<Play>} [more]
   */
  async asked(name, more) {
    for (;;) {
      const { position, cells } = this.game;
      const reply = await ask.call(name, { ...position, ...more });
      if (this.#isClosed) throw new Error("the player has left this game");
      if (cells === this.game.cells) return reply;
    }
  }

  /** What is pointed out on the board. @returns {Notes} */
  get notes() {
    const { lesson, remark } = this;
    if (!lesson) return remark?.notes ?? {};
    const { lit, phrases } = lesson.stage;
    const toDo = lesson.told.filter(([cell, value]) => at(this.game.cells, cell) !== value);
    const wanting = (/** @type {string} */ mark) => toDo.filter(([, value]) => value === mark).map(([cell]) => cell);
    return {
      ...lit,
      spoken: phrases.flatMap(({ cells }) => cells),
      target: [...wanting(LAMP), ...wanting(CROSS)],
      "wants-light": wanting(LAMP),
      "wants-none": wanting(CROSS),
    };
  }

  #wait() {
    this.isWaiting = true;
    if (!this.#isClosed) this.onChange(false);
  }

  /** @param {"nudge" | "move"} depth @param {Partial<Play>} [goal] */
  async #learn(depth, goal) {
    const hints = await this.asked("hint", goal);
    if (!hints.steps.length) return this.tell(hints);
    const { saved, position } = this.game;
    const isNeeded = (/** @type {Stage} */ stage) => !(stage.is_reminder && saved.isReminded);
    const steps = hints.steps.map((step) => ({ ...step, stages: step.stages.filter(isNeeded) }));
    this.lesson = new Lesson(steps, { ...position, ...goal }, depth);
    this.lesson.isRoutine = Boolean(hints.is_routine);
    if (saved.effort) saved.effort.hints++;
    games.save(saved);
  }
}

/**
 * While the player takes wrong marks away, the others stay struck out. Any other move ends a check, unjudged.
 * @param {Remark} remark @param {Cells} cells @returns {Remark | null}
 */
function stillWrong({ notes, about, flagged }, cells) {
  const wrong = flagged ?? notes?.wrong ?? [];
  const blank = setTo(wrong, OPEN);
  const isMending =
    about && wrong.every((cell) => isOpen(at(cells, cell))) && areEqual(changed(cells, blank), changed(about, blank));
  const left = isMending ? wrong.filter((cell) => at(cells, cell) === at(about, cell)) : [];
  if (!left.length) return null;
  const line = ngettext(
    "{count} struck-out mark is left to take away.",
    "{count} struck-out marks are left to take away.",
    left.length,
  );
  return { lines: [line], notes: { wrong: left }, about, flagged: wrong };
}
