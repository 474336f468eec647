// The shapes of the data that the engine gives and that the browser keeps. docs/storage.md describes the stored ones.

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
 * @property {{cells: Cell[]}[]} [tiles]  Its clusters of cells that look alike.
 * @property {{key: string, legend: string} | null} [taught]  Of a screenshot that was confirmed.
 * @property {string} puzzlink
 * @property {Told} [told]  The page adds this: what to ask, to have the board read again.
 */

/**
 * @typedef {{code: string, message: string}} Refusal
 * @typedef {{boards: FoundBoard[], pages: number, is_picture: boolean, warnings: string[], error: Refusal | null}} Opened
 * @typedef {{page?: number, board?: number, corners?: number[], size?: number[], settings?: Setting[],
 *   tiles?: Setting[], accept?: boolean}} Told  What the player has said of a board's place and cells.
 * @typedef {{cells: Cells, uncertain?: boolean, doubtful?: Cell[], doubtful_marks?: Cell[], steps?: number,
 *   depth?: string, to_next_lamp?: boolean, crux?: boolean}} Play
 * @typedef {Play & {command: string, in_picture: Cells, nodes: Point[][], page?: number | null}} PlacedPlay
 * @typedef {{cell: number, margin: number, inked: Point[], pixels: string}} Sheet  An overlay, drawn flat.
 * @typedef {{blob: Blob, width: number, height: number}} Preview
 * @typedef {"none" | "ready" | "outdated"} OfflineCopy  An outdated one has an update waiting.
 * @typedef {(fraction: number | null) => void} OnProgress
 */

/**
 * @typedef {"reason" | "place" | "other" | "other-place" | "room" | "supposed" | "ruled-out" | "trouble" | "wrong"
 *   | "target"} Role  How a sentence's cells are lit.
 * @typedef {object} Stage  One sentence of a hint, and what it points at.
 * @property {string} depth  nudge, idea or move.
 * @property {string} text  With coordinates.
 * @property {{words: string, role: Role | null, cells: Cell[]}[]} phrases  Without.
 * @property {Partial<Record<Role, Cell[]>>} lit  The phrases' cells, and any that are still to be kept in mind.
 * @property {Cell[][]} rooms  Runs of cells that each hold one lamp.
 * @property {Cell[][]} rays
 * @property {boolean} is_reminder  Of a rule, which needs saying only once.
 */

/**
 * @typedef {{number: number | null, name: string, stages: Stage[], lamps: Cell[], crosses: Cell[],
 *   clear: Cell[]}} Step  One that clears unclear marks has no number, as no picture can be made of it.
 * @typedef {{status: string, summary: string, fault: {cells: Cell[]} | null, left_out: Cell[]}} Verdict
 * @typedef {Verdict & {steps: Step[], is_routine?: boolean}} Hints  Routine, if a crux was asked for and none is left.
 * @typedef {Verdict & {mistakes: (Stage & {cell: Cell, must_go: boolean})[], overlooked: Cell[], brief: string}} Checked
 *   A `brief` summary leaves the overlooked cells unnamed.
 * @typedef {{cell: Cell, value: string}[]} Mend  Changes to a puzzle that leave it one solution.
 * @typedef {Verdict & {lamps: Cell[], is_solution: boolean, loose_cells: Cell[], mends: Mend[],
 *   mend_sentences: string[]}} Solution
 */

/**
 * @typedef {object} Detection  One board in one frame.
 * @property {string | null} key  Of the state that it goes on from.
 * @property {string} state
 * @property {Point[][]} nodes
 * @property {number} confidence  The share of its cells that this frame shows surely.
 * @property {boolean} is_solved
 * @property {Cell[]} doubtful  The cells that keep it from being taken, once several frames have not settled them.
 * @property {boolean} is_turned  Whether it was read another way up than before.
 * @property {boolean} is_changing  Whether something lies over a taken board, or a new mark awaits a second frame.
 * @property {FoundBoard | null} board  Once it has been taken, with the marks as they now stand.
 */

/**
 * @typedef {object} Calls  The table in akari_lens/playing/calls.py.
 * @property {{request: {text: string}, reply: Opened}} open
 * @property {{request: {size: number[], level: string}, reply: Opened}} practice
 * @property {{request: Told & {name: string}, reply: Opened}} read
 * @property {{request: Play, reply: Hints}} hint
 * @property {{request: Play, reply: Checked}} check
 * @property {{request: Play, reply: Solution}} solve
 * @property {{request: {page: number}, reply: Preview}} picture
 * @property {{request: {boards: PlacedPlay[]}, reply: {blob: Blob, suffix: string}}} answer
 * @property {{request: {states: Record<string, string>, is_screen: boolean}, reply: {detections: Detection[], advice: string | null}}} look
 * @property {{request: Play & {command: string}, reply: {sheet: Sheet}}} overlay
 */

/**
 * @typedef {[row: number, column: number, before: string, after: string]} Change
 * @typedef {{status: string, size: boolean, cells: Cell[], marks: Cell[], guessed: Cell[]}} Doubts
 * @typedef {{cells: Cells, doubts: Doubts, told?: Told}} AsRead
 * @typedef {{kind: "play" | "solve" | "correct" | "confirm", changes: Change[], read?: AsRead, status?: string}} Move
 *   A correction of a picture holds the reading that results. A confirmation holds the reader's verdict on it.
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
 * @property {Doubts} doubts  As it was read.
 * @property {{source: string, page: number | null, nodes: Point[][], told?: Told} | null} place
 * @property {boolean} showsPicture
 * @property {Cell[][]} [clusters]  Of cells that look alike in its picture.
 * @property {number} [number]  It tells games of one name apart.
 * @property {{seconds: number, hints: number}} [effort]  Unknown for a game that an earlier release began.
 * @property {boolean} [isReminded]  That a lit cell takes no lamp.
 * @property {boolean} [isTrial]  A doubtful reading from corners, which is kept only once a move is made.
 * @property {Cells} [paper]  Of a game from the viewfinder: the board as that last saw it.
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
 * @property {FoundBoard[]} [removed]  By the player.
 */

/**
 * @typedef {object} TaughtApp
 * @property {string} key
 * @property {string} name  Of the file that it was last taught from.
 * @property {number} taught  When.
 * @property {string} legend  The text of a legend that holds just this app.
 */

/** @typedef {{element: HTMLElement, close?: () => void}} Screen */

export {};
