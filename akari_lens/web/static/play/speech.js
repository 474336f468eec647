// What the panel under the board says and offers, at each moment of a game.

/** @import { Game } from "../model/game.js" */
/** @import { Lesson } from "../model/lesson.js" */
/** @import { Offer } from "../notices.js" */
/** @import { Table } from "./table.js" */
import { engine } from "../ask.js";
import { _ } from "../language.js";
import { survey } from "../model/light.js";
import { go } from "../navigation.js";
import { storageWarning } from "../notices.js";
import { howToTap } from "../screens/rules.js";
import { storage } from "../storage/database.js";
import { placeCorners } from "./menu.js";

/**
 * @typedef {object} Speech
 * @property {string} [title]
 * @property {string[]} [earlier]  The sentences of a what-if so far.
 * @property {string[]} lines
 * @property {string} [aside]
 * @property {Offer[]} [offers]
 * @property {"failure" | "success"} [tone]
 */

/** @param {Table} table @returns {Speech} */
export function speechAt(table) {
  const { game, coach } = table;
  const { lesson, remark } = coach;
  const offers = offersAt(table);
  if (table.isCorrecting) return correcting(table);
  if (coach.isWaiting) return { lines: [engine.state === "starting" ? _("Getting ready…") : _("Thinking…")], offers };
  if (remark?.isFailure) return { lines: remark.lines, offers, tone: "failure" };
  if (remark) return { lines: [...remark.lines, ...asCorrected(game)], offers };
  if (game.isFinished) return { ...finished(game), offers };
  if (lesson) return { ...teaching(lesson), offers };
  const lines = [...table.notes];
  if (storage.isFailing) lines.push(storageWarning());
  if (game.isUncertain) return { title: _("Is this your puzzle?"), lines: [doubtAbout(game), ...lines], offers };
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
  if (game.isFinished) return [[_("Another puzzle"), () => go({ screen: "start" })]];
  if (coach.lesson) return lessonOffers(table, coach.lesson);
  return game.isUncertain ? doubtOffers(table) : [];
}

/** What a player should know before spending time on it. @param {Game} game */
function aboutPuzzle({ saved: { doubts, past }, isCorrected }) {
  if (isCorrected) return [];
  if (doubts.status === "unsolvable") return [_("This puzzle cannot be solved as it stands. Check shows why.")];
  if (past.length) return [];
  if (doubts.status === "multiple") return [_("This puzzle can be solved in more than one way.")];
  return doubts.guessed.map(([r, c]) =>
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
function teaching({ step, steps, index, stage, stageIndex, showsMove, move, isDone, isExhausted }) {
  const counted = _("Step {number} of {count}: {name}", { number: index + 1, count: steps.length, name: step.name });
  const name = steps.length > 1 ? counted : step.name;
  const told = step.stages.slice(0, stageIndex).filter(({ depth }) => depth === "move");
  const speech = { earlier: told.map(({ text }) => text), lines: [stage.text] };
  if (isDone) return { ...speech, title: _("Done: {name}", { name: step.name }) };
  const toTap = step.clear.length ? _("Tap each struck-out mark.") : _("Tap each ringed cell.");
  const asides = [isExhausted && _("That is the whole hint."), showsMove && move.length && toTap];
  const aside = asides.filter(Boolean).join(" ");
  return { ...speech, aside, title: stage.depth === "move" ? name : _("Hint") };
}

/** Each keeps its place, so that a second tap never meets another button. @param {Table} table @param {Lesson} lesson @returns {Offer[]} */
function lessonOffers({ coach }, { isDone, showsMove, stage, move }) {
  const deeper = stage.depth === "move" ? _("And then?") : _("Tell me more");
  return [
    [isDone ? _("Next hint") : showsMove ? "" : deeper, () => coach.hint()],
    [showsMove && !move.length ? "" : _("Do it for me"), () => coach.doIt()],
    [_("To the next lamp"), () => coach.toNextLamp()],
  ];
}

/** @param {Game} game */
function doubtAbout({ doubtful, cells, isCorrected, saved }) {
  if (doubtful.length)
    return _("The cells in dashed rings were not read surely. Tap one to compare it with your picture.");
  if (isCorrected && !saved.doubts.size)
    return _("Several cells were misread, so others may be. The picture button shows the board as it was read.");
  const size = { rows: cells.length, columns: cells[0].length };
  return _("It was read as {rows} rows and {columns} columns, but not surely. Compare it with your puzzle.", size);
}

/** @param {Table} table @returns {Offer[]} */
function doubtOffers(table) {
  const { game } = table;
  /** @type {Offer[]} */
  const offers = [[_("Correct the puzzle"), () => table.setCorrecting(true)]];
  if (game.saved.doubts.size) offers.push([_("Place the corners"), () => placeCorners(game)]);
  return [...offers, [_("It is read right"), () => game.confirm()]];
}

/** @param {Table} table @returns {Speech} */
function correcting(table) {
  return {
    title: _("Correcting the puzzle"),
    lines: [_("Tap a cell that differs from your puzzle, and say what is printed there.")],
    offers: [[_("Back to the game"), () => table.setCorrecting(false)]],
  };
}
