// Saves pictures of answers and hints. The board on the screen stays unspoiled.

/** @import { PlacedPlay, Play, SavedGame, Source } from "./types.js" */
/** @import { Lesson } from "./model/lesson.js" */
/** @import { Table } from "./play/table.js" */
import * as ask from "./ask.js";
import { plainBoard } from "./board/canvases.js";
import { isInstalledOnApple, scramblesCanvas } from "./browser.js";
import { h } from "./dom.js";
import { scrambled } from "./failure.js";
import { _, ngettext } from "./language.js";
import { at, changed, entries, isOpen, isSame, withoutMarks } from "./model/cells.js";
import { Game, newGame } from "./model/game.js";
import { attempt, tell } from "./notices.js";
import { numberOf, savedGameOf } from "./readings.js";
import * as sources from "./storage/sources.js";

const DRAWN_CELL = 72; // pixels
const KEPT_FOR = 60_000; // milliseconds, for the browser to fetch the file
const BETWEEN_FILES = 150; // milliseconds; a browser drops downloads that come faster
/** By which a share sheet knows what to offer. @type {Record<string, string>} */
const MEDIA_TYPES = { ".jpg": "image/jpeg", ".png": "image/png", ".pdf": "application/pdf" };

let isDrawingAll = false;

/** @typedef {{game: Game, play: Play & {command: string}}} Drawing */

/** Other boards in the picture are left unmarked. @param {Table} table */
export function downloadAnswer({ game, coach }) {
  coach.inTurn(async () => {
    const solution = await coach.asked("solve");
    if (!solution.is_solution) return coach.tell(solution, [_("So there is no answer to save.")]);
    const lines = await save([await drawn([answerTo(game)], `${await stemOf(game)}.solved`)]);
    if (lines.length && !coach.lesson) coach.remark = { lines };
  });
}

/** As deep as it has been shown. @param {Table} table @param {Lesson} lesson */
export function downloadHint({ game, coach }, { asked, step, stage }) {
  const play = { ...asked, command: "hint", steps: step.number ?? 1, depth: stage.depth };
  coach.inTurn(async () => save([await drawn([{ game, play }], `${await stemOf(game)}.hint`)]));
}

/**
 * A picture's answers are drawn on one copy of it. Each typed board gets a picture of its own.
 * @param {(Source | SavedGame)[]} given A game stands for a file that held just its typed board.
 */
export function downloadAll(given) {
  if (isDrawingAll) return;
  return attempt(_("Drawing the answers…"), async () => {
    isDrawingAll = true;
    try {
      await saveAll(given);
    } finally {
      isDrawingAll = false;
    }
  });
}

/** Each board as it stands, whether or not it has been played. @param {Source | SavedGame} given */
export function gamesIn(given) {
  if (!("boards" in given)) return [new Game(given)];
  return given.boards.map((found) => {
    const place = { source: given.key, page: found.page, nodes: found.nodes };
    return new Game(savedGameOf(given, found) ?? { ...newGame("", given.name, found), place });
  });
}

/** @param {(Source | SavedGame)[]} given */
async function saveAll(given) {
  /** @type {string[]} */
  const stems = [];
  const distinct = (/** @type {string} */ stem) => {
    let free = stem;
    for (let copy = 2; stems.includes(free.toLowerCase()); copy++) free = `${stem} (${copy})`;
    stems.push(free.toLowerCase());
    return `${free}.solved`;
  };
  const files = [];
  let missing = 0;
  for (const each of given) {
    const boards = gamesIn(each);
    const isPicture = "isPicture" in each && each.isPicture;
    const answers = [];
    for (const [index, game] of boards.entries()) {
      if (!(await ask.call("solve", game.position)).is_solution) missing++;
      else if (isPicture) answers.push(answerTo(game));
      else files.push(await drawn([answerTo(game)], distinct(numberedStem({ name: each.name, boards }, index + 1))));
    }
    if (answers.length) files.push(await drawn(answers, distinct(withoutSuffix(each.name))));
  }
  const leftOut = ngettext(
    "{count} board was left out, as it has no solution or was not read surely.",
    "{count} boards were left out, as they have no solution or were not read surely.",
    missing,
  );
  const lines = await save(files, missing ? [leftOut] : []);
  if (lines.length) tell(lines.join(" "));
}

/** With the marks that the picture shows, but for doubtful ones that the player has changed. @param {Game} game @returns {Drawing} */
function answerTo(game) {
  const { cells, doubts } = game.read;
  const puzzle = withoutMarks(game.cells);
  const pictured = entries(cells).filter(([cell, value]) => {
    const wasMisread = doubts.marks.some((mark) => isSame(mark, cell)) && at(game.cells, cell) !== value;
    return game.saved.place?.nodes.length && isOpen(value) && isOpen(at(puzzle, cell)) && !wasMisread;
  });
  return { game, play: { command: "solve", cells: changed(puzzle, pictured), doubtful_marks: game.doubtfulMarks } };
}

/** @param {Drawing[]} drawings All of one picture, or just one of a typed puzzle. @param {string} stem */
async function drawn(drawings, stem) {
  const { saved, cells } = drawings[0].game;
  const plain = saved.place?.nodes.length ? null : plainBoard(withoutMarks(cells), DRAWN_CELL, 1);
  const file = plain ? await asBlob(plain.canvas) : await sources.fileOf(saved.place?.source ?? "");
  /** @type {PlacedPlay[]} */
  const boards = drawings.map(({ play, game: { saved } }) => ({
    ...play,
    page: saved.place?.page,
    nodes: plain?.nodes ?? saved.place?.nodes ?? [],
    in_picture: plain ? withoutMarks(cells) : saved.start,
  }));
  const { blob, suffix } = await ask.call("answer", { boards }, file);
  return new File([blob], stem + suffix, { type: MEDIA_TYPES[suffix] ?? blob.type });
}

/** @param {HTMLCanvasElement} canvas @returns {Promise<Blob>} */
function asBlob(canvas) {
  if (scramblesCanvas()) throw scrambled();
  return new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject())));
}

/** @param {Game} game */
async function stemOf({ saved }) {
  const source = saved.place && (await sources.get(saved.place.source));
  return source ? numberedStem(source, numberOf(source, saved)) : "akari";
}

/** Each of a file's boards has a name of its own. @param {{name: string, boards: unknown[]}} source @param {number} number From 1; or 0. */
function numberedStem({ name, boards }, number) {
  return withoutSuffix(name) + (number && boards.length > 1 ? `-${number}` : "");
}

/** @param {string} name */
const withoutSuffix = (name) => name.replace(/\.\w+$/, "") || "akari";

/** Gives what is left to say. @param {File[]} files @param {string[]} [notes] */
async function save(files, notes = []) {
  const name = files.map((file) => file.name).join(", ");
  if (!files.length) return notes;
  if (isInstalledOnApple() && navigator.canShare?.({ files })) {
    // The share sheet opens only at a tap, and the last one is too long ago.
    const share = () => navigator.share({ files }).catch(ignoreCancelling);
    tell([_("Ready to save: {name}.", { name }), ...notes].join(" "), [_("Save"), share]);
    return [];
  }
  for (const file of files) {
    const link = h("a", { href: URL.createObjectURL(file), download: file.name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), KEPT_FOR);
    if (files.length > 1) await new Promise((resume) => setTimeout(resume, BETWEEN_FILES));
  }
  const many = _("{count} pictures are in your downloads.", { count: files.length });
  return [files.length > 1 ? many : _("{name} is in your downloads.", { name }), ...notes];
}

/** @param {Error} error */
function ignoreCancelling(error) {
  if (error.name !== "AbortError") throw error;
}
