// Saves a picture of this board's answer, or of its hint. Other boards in the picture are left unmarked.

/** @import { PlacedPlay } from "../types.js" */
/** @import { Game } from "../model/game.js" */
/** @import { Lesson } from "../model/lesson.js" */
/** @import { Table } from "./table.js" */
import * as ask from "../ask.js";
import { plainBoard } from "../board/canvases.js";
import { h } from "../dom.js";
import { _ } from "../language.js";
import { at, changed, entries, isOpen, withoutMarks } from "../model/cells.js";
import * as sources from "../storage/sources.js";

const DRAWN_CELL = 72; // pixels
const KEPT_FOR = 60_000; // milliseconds, for the browser to fetch the file

/** The board on the screen stays unspoiled. @param {Table} table */
export function downloadAnswer(table) {
  const { game, coach } = table;
  coach.inTurn(async () => {
    const solution = await coach.asked("solve");
    if (!solution.is_solution) return coach.tell(solution, [_("So there is no answer to save.")]);
    const { start, doubts } = game.saved;
    const puzzle = withoutMarks(game.cells);
    const pictured = entries(start).filter(
      ([cell, value]) => table.hasPicture && isOpen(value) && isOpen(at(puzzle, cell)),
    );
    const play = { command: "solve", cells: changed(puzzle, pictured), doubtful_marks: doubts.marks };
    await download(table, play, "solved");
  });
}

/** As deep as it has been shown. @param {Table} table @param {Lesson} lesson */
export function downloadHint(table, { asked, step, stage }) {
  const play = { ...asked, command: "hint", steps: step.number ?? 1, depth: stage.depth };
  table.coach.inTurn(() => download(table, play, "hint"));
}

/** @param {Table} table @param {Omit<PlacedPlay, "in_picture" | "nodes">} play @param {string} tag */
async function download({ game, coach }, play, tag) {
  const { file, ...placing } = await pictureOf(game);
  const { blob, suffix } = await ask.call("answer", { boards: [{ ...play, ...placing }] }, file);
  const stem = (game.saved.place && game.saved.name.replace(/\.\w+$/, "")) || "akari";
  const link = h("a", { href: URL.createObjectURL(blob), download: `${stem}.${tag}${suffix}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_FOR);
  if (!coach.lesson) coach.remark = { lines: [_("{name} is in your downloads.", { name: link.download })] };
}

/** The player's own picture, or a plain one of a typed puzzle. @param {Game} game */
async function pictureOf({ saved: { place, start }, cells }) {
  if (place?.nodes.length) {
    return { file: await sources.fileOf(place.source), nodes: place.nodes, page: place.page, in_picture: start };
  }
  const { canvas, nodes } = plainBoard(withoutMarks(cells), DRAWN_CELL, 1);
  /** @type {Blob} */
  const file = await new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject())));
  return { file, nodes, in_picture: withoutMarks(cells) };
}
