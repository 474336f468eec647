// The game's model, without a browser. test_model.py runs this, and compares the model with the engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Viewport } from "../../akari_lens/web/static/board/viewport.js";
import { Choice } from "../../akari_lens/web/static/camera/choice.js";
import { Mesh } from "../../akari_lens/web/static/camera/tracking/mesh.js";
import { Game, newGame } from "../../akari_lens/web/static/model/game.js";
import { Lesson } from "../../akari_lens/web/static/model/lesson.js";
import { survey } from "../../akari_lens/web/static/model/light.js";
import { afterDrag, afterTap, between } from "../../akari_lens/web/static/model/marking.js";
import { tilesOf, toldOf } from "../../akari_lens/web/static/model/tiles.js";

/** Cells from text, as in "0,1 2,2". */
const cells = (text) =>
  text
    .split(" ")
    .filter(Boolean)
    .map((cell) => cell.split(",").map(Number));
const put = (game, where, value) => game.play(cells(where).map((cell) => [cell, value]));
const shown = (game) => game.cells.join(" ");

function gameOf(read = {}) {
  const sure = { status: "solved", doubtful: [], doubtful_size: false, doubtful_marks: [], corrections: [] };
  const found = { rows: ["..0", ".#."], player: { lamps: [], crosses: [] }, ...sure, ...read };
  return new Game(newGame("key", "name", found));
}

test("a tap goes lamp, cross, clear", () => {
  assert.deepEqual([...".*+"].map(afterTap), [..."*+."]);
});

test("a drag spreads its first cell's cross or clearing, and passes over lamps and blocks", () => {
  const dragged = (row) => afterDrag([row], cells("0,0 0,1 0,2 0,3 0,4 0,3")).map(([[, c], value]) => c + value);
  assert.deepEqual(dragged(".*#.+"), ["0+", "3+"]);
  assert.deepEqual(dragged("+*#.+"), ["0.", "4."]);
  assert.deepEqual(between([0, 3], [0, 0]), cells("0,2 0,1 0,0"));
});

test("a block takes no mark, and a move that changes nothing is no move", () => {
  const game = gameOf();
  put(game, "0,2 1,1", "*");
  put(game, "0,0", ".");
  assert.deepEqual([shown(game), game.saved.past], ["..0 .#.", []]);
});

test("any run of moves is undone, redone and reloaded exactly", () => {
  let seed = 1;
  const pick = (choices) => {
    seed = (seed * 48271) % 2147483647;
    return choices[seed % choices.length];
  };
  const game = gameOf({ player: { lamps: cells("0,0"), crosses: cells("1,2") } });
  const anyCell = () => [pick([0, 1]), pick([0, 1, 2])];
  const moves = [
    () => game.play([[anyCell(), pick("*+.")]]),
    () => game.correct(anyCell(), pick("..#1")),
    () => game.restart(),
  ];
  const positions = [shown(game)];
  for (let turn = 0; turn < 300; turn++) {
    pick(moves)();
    positions[game.saved.past.length] = shown(game);
  }
  assert.ok(positions.length > 100);
  for (const position of positions.toReversed()) {
    assert.deepEqual([shown(game), shown(new Game(structuredClone(game.saved)))], [position, position]);
    game.undo();
  }
  for (const position of positions) {
    assert.equal(shown(game), position);
    game.redo();
  }
});

test("a new move ends what could be redone", () => {
  const game = gameOf();
  put(game, "0,0", "*");
  game.undo();
  put(game, "1,0", "+");
  game.redo();
  assert.equal(shown(game), "..0 +#.");
});

test("restart clears the picture's marks, and keeps corrections", () => {
  const game = gameOf({ player: { lamps: cells("0,0"), crosses: [] } });
  game.correct([0, 2], "1");
  game.restart();
  assert.deepEqual([shown(game), game.isCorrected, game.hasMarks], ["..1 .#.", true, false]);
});

test("a doubt is settled by a correction or the player's word, and never by play", () => {
  const game = gameOf({ status: "uncertain", doubtful: cells("0,0 0,2") });
  put(game, "0,0", "*");
  game.correct([0, 2], "0");
  assert.deepEqual([game.doubtful, game.isUncertain], [cells("0,0"), true]);
  game.correct([0, 0], ".");
  assert.deepEqual([shown(game), game.isUncertain, game.isCorrected], ["*.0 .#.", false, false]);
  game.undo();
  assert.equal(game.isUncertain, true);

  const unsized = gameOf({ status: "uncertain", doubtful_size: true, doubtful: cells("0,2") });
  unsized.correct([0, 2], "0");
  assert.equal(unsized.isUncertain, true);
  unsized.confirm();
  assert.equal(unsized.isUncertain, false);
});

test("a doubtful mark is the player's own once it is played over", () => {
  const game = gameOf({ player: { lamps: cells("0,0 1,2"), crosses: [] }, doubtful_marks: cells("0,0 1,2") });
  put(game, "0,0", "+");
  assert.deepEqual(game.position.doubtful_marks, cells("1,2"));
});

test("a clash runs only from lamp to lamp", () => {
  const [row] = survey([".*.*.#*."]).lightings;
  assert.equal(row.map((lighting) => Number(lighting.joinsInRow)).join(""), "01110000");
});

test("light stops at a block, and clues and clashes are seen", () => {
  const { lightings, dark, isSolved } = survey(["*+*1.2*0"]);
  assert.deepEqual(
    lightings[0].map((lighting) => lighting.clue ?? (lighting.clashes ? "clash" : lighting.isLit)),
    ["clash", true, "clash", "met", false, "short", true, "overfull"],
  );
  assert.deepEqual([dark, isSolved], [1, false]);
});

function lessonOn(game, depth) {
  const stepOf = (lamps, crosses) => {
    const lit = (each) => (each === "move" ? { target: [...lamps, ...crosses] } : {});
    return {
      stages: ["nudge", "idea", "move"].map((each) => ({ depth: each, lit: lit(each) })),
      lamps,
      crosses,
      clear: [],
    };
  };
  const steps = [stepOf([], cells("0,1 1,2")), stepOf(cells("0,0"), [])];
  return new Lesson(steps, game.position, depth);
}

test("a lesson tells the move only at its last stage", () => {
  const lesson = lessonOn(gameOf(), "nudge");
  const told = [1, 2, 3, 4].map(() => {
    const value = lesson.told[0]?.[1];
    lesson.deepen();
    return value;
  });
  assert.deepEqual(told, [undefined, undefined, "+", "+"]);
});

test("a lesson follows its own moves, lets one slip pass, and ends at a second", () => {
  const game = gameOf();
  const lesson = lessonOn(game, "move");
  const after = (where, value) => {
    put(game, where, value);
    return [lesson.follow(game.cells), lesson.index];
  };
  assert.deepEqual(after("0,1", "*"), [true, 0]);
  assert.deepEqual(after("0,1 1,2", "+"), [true, 1]);
  assert.deepEqual([lesson.follow([".+0", "+#+"]), lesson.stray], [true, [1, 0]]);
  assert.equal(lesson.follow(["..0", "+#+"]), false);
  assert.equal(lesson.follow([".+0", ".1+"]), false);
  assert.deepEqual(after("0,0", "*"), [false, 1]);
});

test("the viewport keeps a zoom's point still, leaves no gap, and moves only when it must", () => {
  const viewport = new Viewport(25, 25);
  viewport.resize(390, 400);
  const under = viewport.cellAt([200, 200]);
  viewport.zoomTo(40, [200, 200]);
  assert.deepEqual(viewport.cellAt([200, 200]), under);
  const before = { ...viewport };
  viewport.reveal([under]);
  assert.deepEqual({ ...viewport }, before);
  viewport.pan(5000, 5000);
  assert.deepEqual([viewport.cellAt([21, 21]), viewport.cellAt([10, 21])], [[0, 0], null]);
  viewport.reveal(cells("0,0 24,24"));
  assert.equal(viewport.cell, viewport.fitted);
});

test("saying that a cell is open does not vouch for the mark that was guessed in it", () => {
  const doubts = { status: "uncertain", doubtful: cells("0,0"), doubtful_marks: cells("0,0") };
  const game = gameOf({ player: { lamps: cells("0,0"), crosses: [] }, ...doubts });
  game.correct([0, 0], ".");
  assert.deepEqual([game.doubtful, game.position.doubtful_marks], [[], cells("0,0")]);
});

test("a board that was misread in many cells stays in doubt until the player has compared it", () => {
  const game = gameOf({ status: "uncertain", doubtful: cells("0,0 0,1 1,0") });
  for (const cell of game.doubtful) game.correct(cell, "#");
  assert.deepEqual([game.doubtful, game.isUncertain], [[], true]);
  game.confirm();
  assert.equal(game.isUncertain, false);
});

function pictureOf(read) {
  const tiles = ["0,0 0,1 1,0 1,2", "0,2", "1,1"].map((each) => ({ cells: cells(each) }));
  const game = gameOf({ tiles, ...read });
  game.saved.place = { told: {} };
  return game;
}

test("naming a tile changes just its cells, keeps the player's marks, and wants confirming again", () => {
  const game = pictureOf({ player: { lamps: cells("0,0 0,1"), crosses: [] }, status: "uncertain" });
  game.confirm();
  put(game, "0,0 1,2", "+");
  game.name(cells("0,0 0,1"), ".");
  assert.deepEqual([shown(game), game.pictured, game.isUncertain], ["+.0 .#+", ["..0", ".#."], true]);
  game.confirm();
  game.name(cells("0,2"), "0");
  assert.equal(game.isUncertain, false);
});

test("doubtful cells come first, as a tile of their own, and a cell unlike its cluster is told alone", () => {
  const game = pictureOf({ doubtful: cells("1,1"), doubtful_marks: cells("1,0") });
  assert.deepEqual(tilesOf(game), ["1,1", "1,0", "0,2", "0,0 0,1 1,2"].map(cells));
  const told = toldOf(game.saved.clusters, ["#.0", ".1."]);
  assert.deepEqual([told.tiles.join(" "), told.settings.join(" ")], ["0,1,. 0,2,0 1,1,1", "0,0,#"]);
});

test("the viewfinder's choice stays under a hand, and goes with its page", () => {
  const boardAt = (key, x) => {
    const nodes = [0, 100].map((y) => [0, 100].map((across) => [x + across, y]));
    const track = { isSeen: true, mesh: Mesh.through(nodes) };
    return { key, taken: {}, confidence: 1, track, help: { clear: () => cleared.push(key) } };
  };
  const cleared = [];
  const [left, right, next] = [boardAt("0", 0), boardAt("1", 150), boardAt("2", 10)];
  const choice = new Choice();
  for (const time of [0, 100]) choice.follow([left, right], [90, 50], time);
  left.track.isSeen = false;
  for (const time of [1000, 2000]) choice.follow([right], [200, 50], time);
  assert.deepEqual([choice.board, cleared], [left, []]);
  choice.follow([{ ...next, taken: null, confidence: 0.6 }], [200, 50], 3000); // as a grid may be read under a hand
  assert.equal(choice.board, left);
  choice.follow([{ ...next, taken: null }], [200, 50], 4000);
  assert.deepEqual([choice.board, cleared], [undefined, ["0", "1"]]);
  choice.follow([next], [200, 50], 5000);
  assert.equal(choice.board, next);
});
