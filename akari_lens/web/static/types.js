// The shapes of the data that the engine gives and that the browser keeps. docs/web.md describes the stored ones.

/**
 * @typedef {[row: number, column: number]} Cell  From 0.
 * @typedef {[x: number, y: number]} Point  In the picture's pixels.
 * @typedef {string[]} Cells  Rows of board text: . open, # block, 0-4 clue, * lamp, + cross.
 * @typedef {[cell: Cell, value: string]} Setting
 */

/**
 * @typedef {object} FoundBoard
 * @property {Cells} rows  The puzzle alone.
 * @property {{lamps: Cell[], crosses: Cell[]}} player
 * @property {string} status
 * @property {number | null} page
 * @property {Point[][]} nodes  Where its lines cross. Empty for a typed board.
 * @property {Cell[]} doubtful
 * @property {boolean} doubtful_size
 * @property {Cell[]} doubtful_marks
 * @property {{cell: Cell | null}[]} corrections
 * @property {string} puzzlink
 */

/**
 * @typedef {{code: string, message: string}} Refusal
 * @typedef {{boards: FoundBoard[], pages: number, is_picture: boolean, warnings: string[], error: Refusal | null}} Reading
 * @typedef {{name: string, corners?: number[], size?: number[], page?: number}} ReadRequest
 * @typedef {{cells: Cells, uncertain?: boolean, doubtful?: Cell[], doubtful_marks?: Cell[]}} Play
 * @typedef {Play & {command: string, in_picture: Cells, nodes: Point[][], page?: number | null, steps?: number,
 *   depth?: string}} PlacedPlay
 * @typedef {{blob: Blob, width: number, height: number}} Preview
 * @typedef {(fraction: number | null) => void} OnProgress
 */

/**
 * @typedef {object} Stage  One thing that a hint says, and what it points at meanwhile.
 * @property {string} depth  nudge, idea or move.
 * @property {string} text
 * @property {Cell[]} reasons
 * @property {Cell[][]} beams
 * @property {Cell[]} supposed
 * @property {Cell[]} ruled_out
 * @property {Cell[]} failing
 */

/**
 * @typedef {{number: number | null, name: string, stages: Stage[], lamps: Cell[], crosses: Cell[],
 *   clear: Cell[]}} Step  One that clears unclear marks has no number, as no picture can be made of it.
 * @typedef {{status: string, summary: string, fault: {cells: Cell[]} | null, left_out: Cell[]}} Verdict
 * @typedef {Verdict & {steps: Step[]}} Hints
 * @typedef {Verdict & {mistakes: {cell: Cell, text: string, must_go: boolean}[], overlooked: Cell[]}} Checked
 * @typedef {Verdict & {lamps: Cell[], is_solution: boolean}} Solution
 */

/**
 * @typedef {[row: number, column: number, before: string, after: string]} Change
 * @typedef {{kind: "play" | "solve" | "correct" | "confirm", changes: Change[]}} Move
 */

/**
 * @typedef {object} SavedGame
 * @property {string} key
 * @property {string} name  Of its file, or empty.
 * @property {string} [level]  Of a practice puzzle.
 * @property {number} played  When, in milliseconds since 1970.
 * @property {Cells} start  As it was read or typed, with its marks.
 * @property {Move[]} past
 * @property {Move[]} future  Undone moves, the next one last.
 * @property {{status: string, size: boolean, cells: Cell[], marks: Cell[], guessed: Cell[]}} doubts  As it was read.
 * @property {{source: string, page: number | null, nodes: Point[][]} | null} place
 * @property {boolean} showsPicture
 */

/**
 * @typedef {object} Source  A picture, a PDF, or a text of several boards.
 * @property {string} key
 * @property {string} name
 * @property {number} size  In bytes.
 * @property {number} added
 * @property {boolean} isPicture
 * @property {number} pages
 * @property {FoundBoard[]} boards
 */

/** @typedef {{element: HTMLElement, close?: () => void}} Screen */

export {};
