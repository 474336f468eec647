// Starts the page, and picks the screen for each entry in the history.

/** @import { Screen } from "./types.js" */
import * as ask from "./ask.js";
import { viewfinderScreen } from "./camera/viewfinder.js";
import { sentenceFor } from "./failure.js";
import { _, preferredLanguage, speak } from "./language.js";
import { begin, refresh } from "./navigation.js";
import { dismiss, storageWarning, tell } from "./notices.js";
import { openFiles, openText } from "./opening.js";
import { playScreen } from "./play/screen.js";
import { boardsScreen } from "./screens/boards.js";
import { cornersScreen } from "./screens/corners.js";
import { filesScreen } from "./screens/files.js";
import { fileInput, startScreen } from "./screens/start.js";
import { waysScreen } from "./screens/ways.js";
import { connect, storage } from "./storage/database.js";
import * as games from "./storage/games.js";
import * as sources from "./storage/sources.js";
import { listenForDoubleTaps } from "./taps.js";
import { listenForTransfers } from "./transfers.js";

/** @param {import("./navigation.js").Route | null} route @returns {Promise<Screen>} */
async function screenFor(route) {
  dismiss();
  const { screen, key = "", notes = [], text } = route ?? {};
  if (screen !== "corners") games.dropTrials(key); // from there, Forward and Cancel still lead to one
  if (screen === "ways") return waysScreen(text);
  if (screen === "camera" || screen === "window") return viewfinderScreen(screen);
  if (route?.files) return filesScreen(route.files);
  const source = screen === "boards" || screen === "corners" ? await sources.get(key) : undefined;
  if (route && source) return screen === "boards" ? boardsScreen(source, route) : cornersScreen(source, route);

  const id = addressedPuzzle();
  const saved = games.get(key) ?? games.ofPuzzle(id);
  history.replaceState(saved ? { screen: "play", key: saved.key, notes } : { screen: "start" }, "");
  if (saved) return playScreen(saved, notes);
  // Going back to a game that was deleted does not bring it back.
  if (screen === "play") history.replaceState(history.state, "", location.pathname);
  else if (id) openText(id, true);
  return startScreen();
}

function addressedPuzzle() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}

/** The storage was only slow, or full for a while, so its games are listed after all, and the warning goes. */
async function loadLate() {
  dismiss();
  await games.load().then(sources.load);
  if (history.state?.screen === "start") refresh();
}

storage.events.addEventListener("recovered", loadLate);
addEventListener("unhandledrejection", ({ reason }) => tell(sentenceFor(reason)));
await Promise.all([speak(preferredLanguage()).catch(console.error), connect().then(games.load).then(sources.load)]);
ask.start().catch(console.error); // the start screen shows its failure, and each request tries again
storage.events.addEventListener("failed", () => tell(storageWarning()));
listenForTransfers();
listenForDoubleTaps();
await begin(screenFor);
const shared = await ask.shared();
if (shared?.length) openFiles(shared);
else if (shared)
  tell(_("Nothing came with the share."), [_("Choose a file"), () => fileInput({ multiple: true }).click()]);
