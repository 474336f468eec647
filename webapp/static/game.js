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

  set([r, c], value) {
    const without = (cells) => cells.filter(([y, x]) => y !== r || x !== c);
    const doubtful = without(this.state.doubtful);
    this.#change({
      cells: this.state.cells.map((row, y) => (y === r ? row.slice(0, c) + value + row.slice(c + 1) : row)),
      doubtful,
      doubtful_marks: without(this.state.doubtful_marks),
      uncertain: this.state.uncertain && (doubtful.length > 0 || !this.state.doubtful.length),
    });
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
