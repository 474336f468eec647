// The board as read: a grid of cells for finger, mouse, keyboard and screen reader.

import { ARROWS, byId, clamp, element } from "./dom.js";
import { isOpen } from "./game.js";

const NAMES = { ".": "open", "#": "block", "*": "lamp", "+": "cross" };
const NOTES = { lit: "lit", doubtful: "not read surely", wrong: "wrong", target: "the hint", reason: "a reason" };
const grid = byId("grid");

export function listenToGrid(onTap) {
  const cellOf = (node) => node.dataset.cell?.split(",").map(Number);
  grid.addEventListener("click", ({ target }) => cellOf(target) && onTap(cellOf(target)));
  grid.addEventListener("focusin", ({ target }) => {
    grid.querySelector("[tabindex='0']").tabIndex = -1;
    target.tabIndex = 0;
  });
  grid.addEventListener("keydown", (event) => {
    const [r, c] = cellOf(event.target);
    if (event.key in ARROWS) {
      const [across, down] = ARROWS[event.key];
      const row = grid.children[clamp(r + down, 0, grid.children.length - 1)];
      row.children[clamp(c + across, 0, row.children.length - 1)].focus();
    } else if (event.key === "Enter" || event.key === " ") onTap([r, c]);
    else return;
    event.preventDefault();
  });
}

export function showGrid(game, answer) {
  const cells = withAnswer(game, answer);
  if (grid.children.length !== cells.length || grid.firstChild.children.length !== cells[0].length) build(cells);
  const step = answer?.steps?.at(-1);
  const wrong = [...(answer?.mistakes ?? []).map(({ cell }) => cell), ...(answer?.fault?.cells ?? [])];
  const groups = Object.entries({
    lit: litCells(cells),
    doubtful: game.state.doubtful,
    wrong: step?.rule === 0 ? step.because.slice(0, 1) : wrong,
    target: step ? [...step.lamps, ...step.crosses] : [],
    reason: step?.because ?? [],
  }).map(([name, members]) => [name, new Set(members.map(String))]);
  cells.forEach((row, r) =>
    row.forEach((value, c) => {
      const node = grid.children[r].children[c];
      const notes = groups.filter(([, members]) => members.has(`${r},${c}`)).map(([name]) => name);
      node.className = [isOpen(value) ? NAMES[value] : "block", ...notes].join(" ");
      node.textContent = value === "+" ? "×" : value in NAMES ? "" : value;
      const words = [NAMES[value] ?? `clue ${value}`, ...notes.map((note) => NOTES[note])];
      node.setAttribute("aria-label", `Row ${r + 1} column ${c + 1}: ${words.join(", ")}`);
    }),
  );
}

function build(cells) {
  const cell = (r, c) => element("div", { role: "gridcell", tabindex: r || c ? -1 : 0, "data-cell": [r, c] });
  grid.replaceChildren(...cells.map((row, r) => element("div", { role: "row" }, ...row.map((_, c) => cell(r, c)))));
  [...grid.children].forEach((row, r) => (row.firstChild.dataset.row = r + 1));
  [...grid.firstChild.children].forEach((node, c) => (node.dataset.column = c + 1));
  grid.style.setProperty("--columns", cells[0].length);
}

function withAnswer(game, answer) {
  const cells = game.state.cells.map((row) => [...(answer?.lamps.length ? row.replaceAll("*", ".") : row)]);
  for (const { lamps, crosses = [] } of [answer ?? { lamps: [] }, ...(answer?.steps ?? [])]) {
    for (const [r, c] of lamps) cells[r][c] = "*";
    for (const [r, c] of crosses) cells[r][c] = "+";
  }
  return cells;
}

function litCells(cells) {
  const lit = [];
  cells.forEach((row, r) =>
    row.forEach((value, c) => {
      if (value !== "*") return;
      for (const [across, down] of Object.values(ARROWS)) {
        for (let y = r, x = c; isOpen(cells[y]?.[x] ?? "#"); y += down, x += across) lit.push([y, x]);
      }
    }),
  );
  return lit;
}
