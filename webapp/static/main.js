// What the page is showing, and what each control does to that.

import { Upload, askAbout } from "./api.js";
import { placeCorners } from "./corners.js";
import { byId, element } from "./dom.js";
import { Game, isOpen } from "./game.js";
import { listenToGrid, showGrid } from "./grid.js";
import { showMessage } from "./message.js";
import { showCloseUp, showPicture } from "./picture.js";
import { listenForPuzzles } from "./sources.js";

const view = { upload: null, games: [], warnings: [], page: null, game: null, answer: null, corners: null };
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
  view.upload?.close();
  Object.assign(view, { upload, games, page, warnings: result.warnings });
  byId("name").textContent = name;
  byId("page").replaceChildren(...Array.from({ length: result.pages }, (_, i) => new Option(`Page ${i + 1}`, i + 1)));
  byId("page").hidden = result.pages < 2;
  showWork(true);
  await choose(games[0]);
  // The advice about flags is for the command line; here there are handles.
  if (result.error) throw new Error(result.error.message.replace(/give its --corners.*/, "place its corners below."));
}

function showWork(isShown) {
  byId("start").hidden = isShown;
  byId("work").hidden = byId("new").hidden = !isShown;
  byId(isShown ? "name" : "start-title").focus();
}

async function choose(game) {
  Object.assign(view, { game, answer: null, corners: null, command: "read", steps: 1, zoomed: false });
  if (!game) return startPlacingCorners();
  show();
  await ask("read");
}

async function ask(command, steps = 1) {
  const ticket = ++latest;
  const slow = setTimeout(() => showProgress("Thinking…"), 400);
  const answer = await askAbout(view.game.request(command, steps, byId("language").value)).finally(() => clearTimeout(slow));
  if (ticket !== latest) return;
  const isLast = command === "hint" && answer.steps.length < steps;
  Object.assign(view, { answer, command, isLast, steps: isLast ? Math.max(answer.steps.length, 1) : steps });
  show();
}

function show() {
  const { game, answer, command, page, zoomed } = view;
  const games = view.games.filter((other) => other.page === page.number);
  showPanels();
  showPicture(page, { games, chosen: game, drawing: answer?.drawing, zoomed, onChoose: guarded(chooseAnother) });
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
  byId("zoom").textContent = zoomed ? "Whole picture" : "Zoom in";
  if (answer) byId("puzzlink").href = answer.puzzlink;
}

function showPanels(isPlacing = false) {
  for (const id of ["ask", "board-card", "boards", "zoom"]) byId(id).hidden = isPlacing;
  byId("corners").hidden = !isPlacing;
  byId("page").value = view.page.number;
}

function showBoardButtons(games) {
  const hadFocus = byId("boards").contains(document.activeElement);
  const buttons = games.map((game, index) => {
    const button = element("button", { "aria-label": `Board ${index + 1}`, "aria-pressed": game === view.game }, `${index + 1}`);
    button.addEventListener("click", guarded(() => chooseAnother(game)));
    return button;
  });
  byId("boards").replaceChildren(...(games.length > 1 ? buttons : []));
  if (hadFocus) buttons[games.indexOf(view.game)].focus();
}

const chooseAnother = (game) => game !== view.game && choose(game);

async function tap(cell) {
  const { game } = view;
  const tool = document.querySelector("[name=tool]:checked").value;
  const isCorrection = tool === "correct" || game.isDoubtful(cell) || !isOpen(game.at(cell));
  const value = isCorrection ? await askForValue(cell) : game.at(cell) === tool ? "." : tool;
  if (!value) return;
  if (!isCorrection) keepEarlierHints();
  game.set(cell, isCorrection && value === "." && isOpen(game.at(cell)) ? game.at(cell) : value);
  // Playing on puts the hint away: the next one is the player's to ask for.
  await ask(view.command === "hint" && !isCorrection ? "read" : view.command);
}

// The marks of the hints that the player has stepped past are on the board that they see, so they stay.
function keepEarlierHints() {
  for (const { lamps, crosses } of view.answer?.steps?.slice(0, -1) ?? []) {
    for (const cell of lamps) view.game.set(cell, "*");
    for (const cell of crosses) view.game.set(cell, "+");
  }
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
  byId("cancel-corners").hidden = !view.game;
  showPicture(view.page, {});
  view.corners = placeCorners(view.page, view.game?.found.corners);
  byId("name").focus();
}

async function readCorners(event) {
  event.preventDefault();
  const size = ["rows", "columns"].map((id) => byId(id).value);
  if (Boolean(size[0]) !== Boolean(size[1])) throw new Error("Give both the rows and the columns, or neither.");
  showProgress("Reading the puzzle…");
  const found = await view.upload.readGrid(view.page.number, view.corners, size[0] && size.join("x")).catch((error) => {
    throw new Error(error.message.replace("--size", "rows and columns"));
  });
  const game = new Game(found);
  view.games.splice(view.game ? view.games.indexOf(view.game) : view.games.length, 1, game);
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
  return ask(view.command);
};

listenForPuzzles(guarded(open), guarded);
listenToGrid(guarded(tap));
for (const button of document.querySelectorAll("[data-command]")) {
  button.addEventListener("click", guarded(() => {
    const command = button.dataset.command === view.command ? "read" : button.dataset.command;
    view.zoomed ||= command !== "read";
    return ask(command);
  }));
}
on("next", "click", () => ask("hint", view.steps + 1));
on("back", "click", () => ask("hint", Math.max(view.steps - 1, 1)));
on("undo", "click", thenAskAgain(() => view.game.undo()));
on("confirm", "click", thenAskAgain(() => view.game.confirm()));
on("language", "change", () => view.game && !view.corners && ask(view.command, view.steps));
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
on("new", "click", () => {
  latest++;
  view.game = null;
  showWork(false);
});
