// One board as the player has corrected and played it, with its history.

export const isOpen = (value) => ".*+".includes(value);

export class Game {
  #history = [];

  constructor(found) {
    const cells = found.rows.map((row) => [...row]);
    for (const [r, c] of found.player.lamps) cells[r][c] = "*";
    for (const [r, c] of found.player.crosses) cells[r][c] = "+";
    this.found = found;
    this.page = found.page ?? 1;
    this.inPicture = cells.map((row) => row.join(""));
    this.state = {
      cells: this.inPicture,
      doubtful: found.doubtful,
      doubtful_marks: found.doubtful_marks,
      uncertain: found.status === "uncertain",
    };
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  at([r, c]) {
    return this.state.cells[r][c];
  }

  isDoubtful(cell) {
    return this.state.doubtful.some((other) => `${other}` === `${cell}`);
  }

  // Each change is a cell and its new value. Together they are one step to undo.
  set(changes) {
    if (!changes.length) return;
    const cells = this.state.cells.map((row) => [...row]);
    for (const [[r, c], value] of changes) cells[r][c] = value;
    const untouched = (list) => list.filter((other) => !changes.some(([cell]) => `${cell}` === `${other}`));
    const doubtful = untouched(this.state.doubtful);
    this.#change({
      cells: cells.map((row) => row.join("")),
      doubtful,
      doubtful_marks: untouched(this.state.doubtful_marks),
      uncertain: this.state.uncertain && (doubtful.length > 0 || this.found.doubtful_size),
    });
  }

  // What the player has changed since the picture was read.
  get changes() {
    const all = this.state.cells.flatMap((row, r) => [...row].map((value, c) => [[r, c], value]));
    return all.filter(([[r, c], value]) => value !== this.inPicture[r][c]);
  }

  // Those that the solver was sure of, and that the player has not overruled.
  get corrections() {
    const stands = ({ cell, used }) => !cell || this.at(cell).replace(/[*+]/, ".") === used;
    return this.found.status === "solved" ? this.found.corrections.filter(stands) : [];
  }

  confirm() {
    this.#change({ doubtful: [], uncertain: false });
  }

  undo() {
    this.state = this.#history.pop() ?? this.state;
  }

  request(command, steps, lang) {
    const { nodes, page } = this.found;
    return { ...this.state, in_picture: this.inPicture, nodes, page, command, steps, lang };
  }

  #change(changes) {
    this.#history.push(this.state);
    this.state = { ...this.state, ...changes };
  }
}
