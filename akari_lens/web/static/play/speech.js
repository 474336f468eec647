// What the panel under the board says and offers, at each moment of a game.

/** @import { Child } from "../dom.js" */
/** @import { Game } from "../model/game.js" */
/** @import { Lesson } from "../model/lesson.js" */
/** @import { Offer } from "../notices.js" */
/** @import { Remark } from "./coach.js" */
/** @import { Table } from "./table.js" */
import { engine } from "../ask.js";
import { _, ngettext } from "../language.js";
import { survey } from "../model/light.js";
import { go } from "../navigation.js";
import { storageWarning } from "../notices.js";
import { openPractice } from "../opening.js";
import { howToTap } from "../screens/rules.js";
import { storage } from "../storage/database.js";
import { askForSize, cellQuestion, sizeQuestion } from "./correcting.js";
import { placeCorners } from "./menu.js";

/**
 * @typedef {object} Speech
 * @property {string} [title]
 * @property {string[]} [earlier]  The sentences of a what-if so far.
 * @property {string[]} lines
 * @property {string} [aside]
 * @property {Offer[]} [offers]
 * @property {{id: string, parts: () => Child[]}} [question]  Its parts are built when its id changes.
 * @property {"failure" | "success"} [tone]
 */

/** @param {Table} table @returns {Speech} */
export function speechAt(table) {
  if (table.isCorrecting) return correcting(table);
  return { ...wordsAt(table), offers: offersAt(table), question: questionAt(table) };
}

/** @param {Table} table @returns {Speech} */
function wordsAt(table) {
  const { game, coach } = table;
  const { lesson, remark } = coach;
  if (coach.isWaiting) return { lines: [engine.state === "starting" ? _("Getting ready…") : _("Thinking…")] };
  if (remark?.isFailure) return { lines: remark.lines, tone: "failure" };
  if (remark) return { lines: [...remark.lines, ...asCorrected(game)] };
  if (game.isFinished) return finished(game);
  if (lesson) return teaching(lesson);
  const lines = [...table.notes];
  if (storage.isFailing) lines.push(storageWarning());
  if (game.isUncertain) return doubting(table, lines);
  if (game.doubtful.length) lines.push(_("Cells with a question mark were not read surely."));
  if (game.doubtfulMarks.length) lines.push(_("The marks in dashed rings were not read surely. Tap one to change it."));
  if (survey(game.cells).dark === 0) lines.push(_("Every cell is lit, but a rule is not kept yet."));
  const tips = [howToTap()];
  if (table.isSmall) tips.push(_("Pinch to zoom, and move the board with two fingers."));
  else if (table.hasPicture && !game.saved.past.length)
    tips.push(_("The picture button shows the board as it was read."));
  return { lines: [...aboutPuzzle(game), ...lines], aside: tips.join(" ") };
}

/** @param {Table} table @returns {Offer[]} */
function offersAt(table) {
  const { game, coach } = table;
  if (coach.remark?.mending) return mendOffers(table, coach.remark.mending);
  if (game.isFinished) return [...draftOffers(table), ...nextOffers(game)];
  if (coach.lesson) return lessonOffers(table, coach.lesson);
  if (game.isUncertain) return doubtOffers(table);
  const hasDoubts = game.doubtful.length > 0 || game.doubtfulMarks.length > 0;
  const offers = draftOffers(table);
  if (hasDoubts) offers.push([_("They are read right"), () => game.confirm()]);
  return offers;
}

/** @param {Table} table @returns {Offer[]} */
function draftOffers({ game, coach }) {
  const status = coach.remark?.status ?? game.status;
  return status === "multiple" ? [[_("Loose cells and mends"), () => coach.showLooseCells()]] : [];
}

/** @param {Table} table @param {NonNullable<Remark["mending"]>} mending @returns {Offer[]} */
function mendOffers({ game, coach }, { draft, index }) {
  const { mends } = draft;
  /** @type {Offer[]} */
  const offers = [];
  if (mends.length > 1) offers.push([_("Another mend"), () => coach.showMend(draft, (index + 1) % mends.length)]);
  if (mends.length) offers.push([_("Use this mend"), () => game.mend(mends[index])]);
  return offers;
}

/** @param {Game} game @returns {Offer[]} */
function nextOffers({ saved: { level, start } }) {
  /** @type {Offer} */
  const another = [_("Another puzzle"), () => go({ screen: "start" })];
  return level ? [[_("Next puzzle"), () => openPractice(start.length, level)], another] : [another];
}

/** What a player should know before spending time on it. @param {Game} game */
function aboutPuzzle({ read, status, ownMoves }) {
  if (!status) return [];
  if (status === "unsolvable") return [_("This puzzle cannot be solved as it stands. Check shows why.")];
  if (ownMoves.length) return [];
  if (status === "multiple") return [_("This puzzle can be solved in more than one way.")];
  return read.doubts.guessed.map(([r, c]) =>
    _("Row {row} column {column} was hard to read, so compare it with your puzzle.", { row: r + 1, column: c + 1 }),
  );
}

/** @param {Game} game */
function asCorrected({ isCorrected }) {
  return isCorrected ? [_("This is the puzzle as you corrected it, not as it was first read.")] : [];
}

/** @param {Game} game @returns {Speech} */
function finished(game) {
  const lines = asCorrected(game);
  if (game.saved.past.at(-1)?.kind === "solve") {
    return { title: _("The solution"), lines: [_("Undo takes it back."), ...lines] };
  }
  lines.unshift(_("Complete: every cell is lit, and every rule is kept."));
  return { title: _("Solved!"), lines, tone: "success" };
}

/** @param {Lesson} lesson @returns {Speech} */
function teaching({ step, steps, index, stage, stageIndex, showsMove, move, isDone, isExhausted, isRoutine, stray }) {
  const counted = _("Step {number} of {count}: {name}", { number: index + 1, count: steps.length, name: step.name });
  const name = steps.length > 1 ? counted : step.name;
  const told = step.stages.slice(0, stageIndex).filter(({ depth }) => depth === "move");
  const speech = { earlier: told.map(({ text }) => text), lines: [stage.text] };
  if (isDone) return { ...speech, title: _("Done: {name}", { name: step.name }) };
  const toTap = step.clear.length ? _("Tap each struck-out mark.") : _("Tap each ringed cell.");
  const place = stray && { row: stray[0] + 1, column: stray[1] + 1 };
  const strayed = place && _("This hint is for the board without your change at row {row} column {column}.", place);
  const routine = isRoutine && _("All that is left is routine: no pattern or what-if is needed.");
  const asides = [strayed, routine, isExhausted && _("That is the whole hint."), showsMove && move.length && toTap];
  const aside = asides.filter(Boolean).join(" ");
  return { ...speech, aside, title: stage.depth === "move" ? name : _("Hint") };
}

/** Each keeps its place, so that a second tap never meets another button. @param {Table} table @param {Lesson} lesson @returns {Offer[]} */
function lessonOffers({ coach }, { isDone, showsMove, stage, move, canStepBack }) {
  const deeper = stage.depth === "move" ? _("And then?") : _("Tell me more");
  return [
    [isDone ? _("Next hint") : showsMove ? "" : deeper, () => coach.hint()],
    [showsMove && !move.length ? "" : _("Do it for me"), () => coach.doIt()],
    [_("To the next lamp"), () => coach.toNextLamp()],
    canStepBack ? [_("Step back"), () => coach.stepBack()] : [_("To the hard step"), () => coach.toCrux()],
  ];
}

/** @param {Table} table @param {string[]} notes @returns {Speech} */
function doubting({ game, question }, notes) {
  const { cells, isCorrected, read } = game;
  if (question && question !== "size") {
    const { cell, like } = question;
    const alike = ngettext(
      "Your answer also settles {count} cell like it.",
      "Your answer also settles {count} cells like it.",
      like.length,
    );
    const lines = [like.length ? alike : _("Cells with a question mark were not read surely.")];
    if (game.doubtfulMarks.length) lines.push(_("A dashed ring is a mark that was not read surely."));
    const place = _("Row {row} column {column}.", { row: cell[0] + 1, column: cell[1] + 1 });
    return { title: _("What is this?"), lines: [[place, ...lines].join(" "), ...notes] };
  }
  const size = { rows: cells.length, columns: cells[0].length };
  const doubt =
    !question && isCorrected && !read.doubts.size
      ? _("Several cells were misread, so others may be. The picture button shows the board as it was read.")
      : _("It was read as {rows} rows and {columns} columns, but not surely. Compare it with your puzzle.", size);
  return { title: question ? _("How many rows and columns?") : _("Is this your puzzle?"), lines: [doubt, ...notes] };
}

/** @param {Table} table @returns {Speech["question"]} */
function questionAt(table) {
  const { question, photo } = table;
  if (!question) return undefined;
  if (question === "size") return { id: question, parts: () => sizeQuestion(table) };
  const id = JSON.stringify([question, photo !== null]);
  return { id, parts: () => cellQuestion(table, question.cell, question.guesses) };
}

/** @param {Table} table @returns {Offer[]} */
function doubtOffers(table) {
  const { game, question } = table;
  /** @type {Offer[]} */
  const offers = [[_("Correct the puzzle"), () => table.setCorrecting(true)]];
  if (question === "size") offers.push([_("Another size"), () => askForSize(table)]);
  else if (game.read.told) offers.push([_("Wrong size"), () => askForSize(table)]);
  else offers.push([_("Place the corners"), () => placeCorners(game)]);
  return [...offers, [_("The rest is right"), () => game.confirm()]];
}

/** @param {Table} table @returns {Speech} */
function correcting(table) {
  return {
    title: _("Correcting the puzzle"),
    lines: [_("Tap a cell that differs from your puzzle, and say what is printed there.")],
    offers: [[_("Back to the game"), () => table.setCorrecting(false)]],
  };
}
