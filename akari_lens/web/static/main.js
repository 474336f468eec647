// What the page is showing, and what each control does to that.

import { Upload, askAbout } from "./api.js";
import { placeCorners } from "./corners.js";
import { byId, element, updateChildren } from "./dom.js";
import { Game, isOpen } from "./game.js";
import { listenToGrid, showGrid } from "./grid.js";
import { recall, remember } from "./memory.js";
import { showMessage } from "./message.js";
import { overlap, showCloseUp, showPicture } from "./picture.js";
import { listenForPuzzles } from "./sources.js";

const view = { upload: null, pages: 1, games: [], warnings: [], page: null, game: null, answer: null, corners: null };
let latest = 0; // counts requests, so that a slow answer cannot replace a newer one

const guarded = (action) => async (...given) => {
  byId("error").textContent = "";
  try {
    await action(...given);
  } catch (error) {
    byId("error").textContent = error.message;
  } finally {
    byId("progress").hidden = true;
  }
};

function showProgress(text, share) {
  byId("progress").hidden = false;
  byId("progress-text").textContent = text;
  if (share === undefined) byId("progress-bar").removeAttribute("value");
  else byId("progress-bar").value = share;
}

async function open(file, name) {
  const upload = new Upload(file, name);
  const ticket = ++latest;
  showProgress("Sending…", 0);
  const result = await upload.read((share) => (share < 1 ? showProgress("Sending…", share) : showProgress("Reading the puzzle…")));
  const games = result.boards.map((found) => new Game(found));
  const page = await upload.page(games[0]?.page ?? 1);
  if (ticket !== latest) return upload.close();
  await begin({ upload, games, game: games[0], page, pages: result.pages, warnings: result.warnings });
  if (result.error) throw new Error(result.error.message);
}

async function resume() {
  const ticket = ++latest;
  const work = await recall();
  if (work && ticket === latest) await begin(work);
}

async function begin({ game, ...work }) {
  view.upload?.close();
  Object.assign(view, work);
  byId("name").textContent = view.upload.name;
  byId("page").replaceChildren(...Array.from({ length: view.pages }, (_, i) => new Option(`Page ${i + 1}`, i + 1)));
  byId("page").hidden = view.pages < 2;
  if (!history.state) history.pushState("working", "");
  showWork(true);
  await choose(game);
}

function showWork(isShown) {
  byId("start").hidden = isShown;
  byId("work").hidden = byId("new").hidden = !isShown;
  byId(isShown ? "name" : "start-title").focus();
}

async function choose(game) {
  keepPassedHints();
  Object.assign(view, { game, answer: null, corners: null, command: "read", steps: 1, zoomed: false });
  if (!game) return startPlacingCorners();
  show();
  await ask("read");
}

async function ask(command, steps = 1) {
  const ticket = ++latest;
  view.command = command; // at once, since a tap before the answer asks the same again
  const slow = setTimeout(() => showProgress("Thinking…"), 400);
  const answer = await askAbout(view.game.request(command, steps, byId("language").value)).finally(() => clearTimeout(slow));
  if (ticket !== latest) return;
  const isLast = command === "hint" && (answer.steps.length < steps || answer.finishes || answer.steps[0].rule === 0);
  Object.assign(view, { answer, isLast, steps: isLast ? Math.max(answer.steps.length, 1) : steps });
  show();
}

function show() {
  const { game, answer, command, page, zoomed } = view;
  const games = view.games.filter((other) => other.page === page.number);
  showPanels();
  showPicture(page, { games, chosen: game, drawing: answer?.drawing, zoomed, onChoose: guarded(chooseAnother), onTap: guarded(tap) });
  showBoardButtons(games);
  showGrid(game, answer);
  showMessage(game, answer, command, byId("language").value, view.warnings);
  for (const button of document.querySelectorAll("[data-command]")) {
    button.setAttribute("aria-pressed", button.dataset.command === command);
  }
  byId("stepper").hidden = !answer?.steps?.length;
  byId("step-number").textContent = `Step ${view.steps}${view.isLast ? ", the last" : ""}`;
  byId("back").setAttribute("aria-disabled", view.steps === 1);
  byId("next").setAttribute("aria-disabled", Boolean(view.isLast));
  byId("confirm").hidden = !game.state.uncertain;
  byId("undo").disabled = !game.canUndo;
  byId("download").textContent = view.games.length > 1 ? `Download all ${view.games.length} answers` : "Download the answer";
  byId("zoom").textContent = zoomed ? "Whole picture" : "Zoom in";
  if (answer) byId("puzzlink").href = answer.puzzlink;
}

function showPanels(isPlacing = false) {
  for (const id of ["ask", "board-card", "boards", "zoom"]) byId(id).hidden = isPlacing;
  byId("corners").hidden = !isPlacing;
  byId("page").value = view.page.number;
}

function showBoardButtons(games) {
  const buttons = games.map((game, index) => {
    const button = byId("boards").children[index] ?? element("button", { "aria-label": `Board ${index + 1}` }, `${index + 1}`);
    button.setAttribute("aria-pressed", game === view.game);
    button.onclick = guarded(() => chooseAnother(game));
    return button;
  });
  updateChildren(byId("boards"), games.length > 1 ? buttons : []);
}

const chooseAnother = (game) => game !== view.game && choose(game);

async function tap(cell) {
  const { game, command } = view;
  const tool = document.querySelector("[name=tool]:checked").value;
  if (tool === "correct" || game.isDoubtful(cell) || !isOpen(game.at(cell))) {
    const value = await askForValue(cell);
    if (!value) return;
    game.set([[cell, value === "." && isOpen(game.at(cell)) ? game.at(cell) : value]]);
    return showAtOnce(command);
  }
  // A tap on a cell that the hint rings makes the hint's move, whichever tool is picked.
  const hinted = marksOf(view.answer?.steps?.slice(-1));
  const move = hinted.some(([other]) => `${other}` === `${cell}`) ? hinted : [[cell, game.at(cell) === tool ? "." : tool]];
  game.set([...marksOf(view.answer?.steps?.slice(0, -1)), ...move]);
  // Playing on puts a hint or the answer away: the next is the player's to ask for.
  await showAtOnce(command === "check" ? command : "read");
}

function marksOf(steps = []) {
  return steps.flatMap(({ lamps, crosses }) => [...lamps.map((cell) => [cell, "*"]), ...crosses.map((cell) => [cell, "+"])]);
}

// The hints that the player has stepped past are on the board that they see, so those stay.
function keepPassedHints() {
  view.game?.set(marksOf(view.answer?.steps?.slice(0, -1)));
  view.answer = null;
}

// The move shows before the server has answered, and even if it never does.
function showAtOnce(command) {
  view.answer = null;
  showGrid(view.game, null);
  return ask(command);
}

function askForValue([r, c]) {
  const dialog = byId("correction");
  byId("correction-title").textContent = `What is at row ${r + 1} column ${c + 1}?`;
  showCloseUp(byId("close-up"), view.page, view.game.found.nodes, [r, c]);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

function startPlacingCorners() {
  latest++;
  showPanels(true);
  byId("corners").reset();
  byId("cancel-corners").hidden = !view.game;
  byId("none-found").hidden = Boolean(view.game);
  showPicture(view.page, {});
  view.corners = placeCorners(view.page, view.game?.found.corners);
  byId("name").focus();
}

async function readCorners(event) {
  event.preventDefault();
  const size = ["rows", "columns"].map((id) => byId(id).value);
  if (Boolean(size[0]) !== Boolean(size[1])) throw new Error("Give both the rows and the columns, or neither.");
  showProgress("Reading the puzzle…");
  const { found, warnings } = await view.upload.readGrid(view.page.number, view.corners, size[0] && size.join("x"));
  const game = new Game(found);
  const old = view.games.find((other) => other.page === game.page && overlap(other.found, found));
  if (old && old.found.rows.length === found.rows.length && old.found.rows[0].length === found.rows[0].length) {
    game.set(old.changes);
  }
  view.warnings = warnings;
  view.games.splice(old ? view.games.indexOf(old) : view.games.length, 1, game);
  await choose(game);
}

async function download() {
  showProgress("Drawing the answer…");
  const { blob, suffix } = await view.upload.answer(view.games.map((game) => game.request("solve", 1, "en")));
  const href = URL.createObjectURL(blob);
  element("a", { href, download: `${view.upload.name.replace(/\.\w+$/, "")}.solved${suffix}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const on = (id, type, action) => byId(id).addEventListener(type, guarded(action));
const thenAskAgain = (change) => () => {
  change();
  return showAtOnce(view.command);
};

listenForPuzzles(guarded(open), guarded);
listenToGrid(guarded(tap));
for (const button of document.querySelectorAll("[data-command]")) {
  button.addEventListener("click", guarded(() => {
    const command = button.dataset.command === view.command ? "read" : button.dataset.command;
    keepPassedHints();
    view.zoomed ||= command !== "read";
    return ask(command);
  }));
}
on("next", "click", () => ask("hint", view.steps + 1));
on("back", "click", () => ask("hint", Math.max(view.steps - 1, 1)));
on("undo", "click", thenAskAgain(() => view.game.undo()));
on("confirm", "click", thenAskAgain(() => view.game.confirm()));
byId("language").value = localStorage.getItem("language") ?? "en";
on("language", "change", ({ target }) => {
  localStorage.setItem("language", target.value);
  return view.game && !view.corners && ask(view.command, view.steps);
});
on("zoom", "click", () => {
  view.zoomed = !view.zoomed;
  show();
});
on("page", "change", async ({ target }) => {
  view.page = await view.upload.page(Number(target.value));
  await choose(view.games.find((game) => game.page === view.page.number));
});
on("adjust", "click", startPlacingCorners);
on("corners", "submit", readCorners);
on("cancel-corners", "click", () => choose(view.game));
on("download", "click", download);
on("new", "click", () => history.back());
for (const leaving of ["visibilitychange", "pagehide"]) addEventListener(leaving, () => view.upload && remember(view));
addEventListener("popstate", ({ state }) => showWork(Boolean(state && view.upload)));
if (history.state) guarded(resume)();
