// What the panel under the board says and offers, at each moment of a game.

/** @import { Stage } from "../types.js" */
/** @import { Game } from "../model/game.js" */
/** @import { Lesson } from "../model/lesson.js" */
/** @import { Offer } from "../notices.js" */
/** @import { Remark } from "./coach.js" */
/** @import { Legend } from "./legend.js" */
/** @import { Table } from "./table.js" */
import { engine } from "../ask.js";
import { _, ngettext } from "../language.js";
import { survey } from "../model/light.js";
import { go } from "../navigation.js";
import { storageWarning } from "../notices.js";
import { openPractice } from "../opening.js";
import { harmlessDoubt, howToTap } from "../screens/rules.js";
import { storage } from "../storage/database.js";
import { asTime } from "./clock.js";
import { askForSize, confirm } from "./correcting.js";
import { copyPuzzle, placeCorners } from "./menu.js";

/**
 * @typedef {object} Speech
 * @property {string} [title]
 * @property {(string | Stage)[]} lines
 * @property {string} [unshown]  For screen readers only.
 * @property {Lesson} [lesson]  That can be paged through.
 * @property {string} [aside]
 * @property {Offer[]} [offers]
 * @property {Offer} [main]  The one of those that stands out.
 * @property {HTMLElement} [form]
 * @property {"failure" | "success" | "finish"} [tone]
 */

/** It keeps a place, so that no button comes to lie where another was just pressed. @type {Offer} */
const VACANT = ["", () => {}];

/** @param {Table} table @returns {Speech} */
export function speechAt(table) {
  if (table.legend) return correcting(table, table.legend);
  return { ...wordsAt(table), offers: offersAt(table) };
}

/** @param {Table} table @returns {Speech} */
function wordsAt(table) {
  const { game, coach } = table;
  const { lesson, remark } = coach;
  if (coach.isWaiting) return { lines: [engine.state === "starting" ? _("Getting ready…") : _("Thinking…")] };
  if (remark?.isFailure) return { lines: remark.lines, tone: "failure" };
  if (remark?.isMended) return { lines: remark.lines, tone: "success" };
  if (remark) return { lines: [...remark.lines, ...asCorrected(game)], unshown: remark.unshown };
  if (game.isFinished) return finished(game);
  if (lesson) return teaching(lesson);
  const lines = [...table.notes];
  if (storage.isFailing) lines.push(storageWarning());
  if (game.isUncertain) return { lines: [_("Help starts once you have confirmed how the puzzle was read."), ...lines] };
  const isHarmless = game.doubtful.length > 0 && game.status === "solved";
  if (game.doubtful.length && !isHarmless) lines.push(_("Cells with a question mark were not read surely."));
  if (game.doubtfulMarks.length) lines.push(_("The marks in dashed rings were not read surely. Tap one to change it."));
  if (survey(game.cells).dark === 0) lines.push(_("Every cell is lit, but a rule is not kept yet."));
  const isNew = !game.saved.past.some(({ kind }) => kind === "play");
  const tip = table.isSmall ? _("Pinch to zoom, and move the board with two fingers.") : howToTap();
  lines.unshift(...aboutPuzzle(game));
  if (isHarmless) return { lines, aside: harmlessDoubt(game.doubtful.length) };
  return { lines, aside: isNew && !lines.length ? tip : "" };
}

/** @param {Table} table @returns {Offer[]} */
function offersAt(table) {
  const { game, coach } = table;
  if (coach.remark?.mending) return mendOffers(table, coach.remark.mending);
  if (coach.remark?.isMended) return [[_("Copy the puzzle"), () => copyPuzzle(game)], VACANT];
  if (game.isFinished) return coach.remark ? draftOffers(table) : [nextOffer(game)];
  if (coach.lesson) return [];
  if (game.isUncertain) return [[_("Correct the puzzle"), () => table.setCorrecting(true)]];
  const hasDoubts = game.doubtfulMarks.length > 0 || (game.doubtful.length > 0 && game.status !== "solved");
  const offers = draftOffers(table);
  return hasDoubts ? [...offers.slice(0, 1), [_("They are read right"), () => game.confirm()]] : offers;
}

/** @param {Table} table @returns {Offer[]} */
function draftOffers({ game, coach }) {
  const status = coach.remark?.status ?? game.status;
  return status === "multiple" ? [[_("Suggest a mend"), () => coach.suggestMend()], VACANT] : [];
}

/** @param {Table} table @param {NonNullable<Remark["mending"]>} mending @returns {Offer[]} */
function mendOffers({ coach }, { draft: { mends }, index }) {
  if (!mends.length) return [];
  return [
    mends.length > 1 ? [_("Suggest a mend"), () => coach.suggestMend()] : VACANT,
    [_("Use this mend"), () => coach.useMend(mends[index])],
  ];
}

/** @param {Game} game @returns {Offer} */
function nextOffer({ saved: { level, start } }) {
  return [_("Next puzzle"), () => (level ? openPractice(start.length, level) : go({ screen: "start" }))];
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
  const [aside] = asCorrected(game);
  if (game.isGivenUp) return { title: _("The solution"), lines: [_("Undo takes it back.")], aside, tone: "finish" };
  const { effort } = game.saved;
  const hints = effort?.hints ? ngettext("{count} hint", "{count} hints", effort.hints) : _("no hints");
  const lines = effort && game.ownMoves.length ? [`${asTime(effort.seconds)} · ${hints}`] : [];
  return { title: _("Solved!"), lines, aside, tone: "finish" };
}

/** @param {Lesson} lesson @returns {Speech} */
function teaching(lesson) {
  const { step, steps, index, stage, move, isExhausted, isRoutine, stray } = lesson;
  const counted = _("Step {number} of {count}: {name}", { number: index + 1, count: steps.length, name: step.name });
  const name = steps.length > 1 ? counted : step.name;
  const toTap = step.clear.length ? _("Tap each struck-out mark.") : _("Tap each ringed cell.");
  const asides = [
    stray && _("This hint leaves out your last mark."),
    isExhausted && move.length && toTap,
    isRoutine && _("No hard step is left."),
  ];
  // An aside takes the name's line, so that the longest sentence still fits.
  return { title: asides.find(Boolean) || (stage.depth === "move" ? name : ""), lines: [stage], lesson };
}

/** @param {Table} table @param {Legend} legend @returns {Speech} */
function correcting(table, legend) {
  const { game, coach, asksSize, hasPicture, notes } = table;
  const { remark, isWaiting } = coach;
  const said = isWaiting ? [_("Thinking…")] : remark?.lines;
  const tone = remark?.isFailure ? "failure" : undefined;
  /** @type {Offer[]} */
  const [back, main] = [
    [_("Back to the game"), () => table.setCorrecting(false)],
    [_("All is right"), () => confirm(table)],
  ];
  /** @type {Offer} */
  const resize = game.read.told
    ? [asksSize ? _("Another size") : _("Wrong size"), () => askForSize(table)]
    : [_("Place the corners"), () => placeCorners(game)];
  if (asksSize) {
    const size = { rows: game.cells.length, columns: game.cells[0].length };
    const doubt = _(
      "It was read as {rows} rows and {columns} columns, but not surely. Compare it with your puzzle.",
      size,
    );
    const lines = said ?? [doubt, ...notes];
    return { title: _("How many rows and columns?"), lines, tone, form: legend.sizes, offers: [resize, back] };
  }
  const offers = hasPicture ? [resize, back, main] : game.isUncertain || game.doubtful.length ? [back, main] : [back];
  const hasTiles = Boolean(game.saved.clusters);
  const title = hasTiles ? _("Are these tiles read right?") : _("Correcting the puzzle");
  const lines = said ?? [aboutChoice(legend, hasTiles), ...notes];
  return { title: remark ? "" : title, lines, tone, form: legend.element, offers, main };
}

/** @param {Legend} legend @param {boolean} hasTiles */
function aboutChoice({ chosen }, hasTiles) {
  if (!chosen.length)
    return hasTiles ? _("Tap a wrong tile, or one cell of the board.") : _("Tap a cell that is wrong.");
  const [r, c] = chosen[0];
  if (chosen.length === 1) return _("What is at row {row} column {column}?", { row: r + 1, column: c + 1 });
  return ngettext("What is in the {count} marked cell?", "What is in the {count} marked cells?", chosen.length);
}
