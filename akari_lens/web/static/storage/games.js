// The saved games. All are held in memory, written through to the database, and kept alike in every open tab.

/** @import { SavedGame } from "../types.js" */
import { idOf } from "../model/cells.js";
import { Game } from "../model/game.js";
import * as database from "./database.js";

/** @type {Map<string, SavedGame>} */
const games = new Map();
const otherTabs = new BroadcastChannel("akari-games");

/** Gets "elsewhere", with the game's key as its detail, when another tab has changed or deleted one. */
export const events = new EventTarget();

otherTabs.onmessage = ({ data: { key, saved } }) => {
  if (saved) games.set(key, saved);
  else games.delete(key);
  events.dispatchEvent(new CustomEvent("elsewhere", { detail: key }));
};

export async function load() {
  for (const saved of await database.all("games")) {
    if (!games.has(saved.key)) games.set(saved.key, saved); // one may be in play, if the database came late
  }
  for (const saved of list().reverse()) saved.number ??= nextNumber(saved);
}

/** What games must share to need a number that tells them apart. @param {SavedGame} saved */
const namesake = ({ name, level, place }) => String([name, level, place?.page, place?.told?.board]);

/** @param {SavedGame} saved */
function nextNumber(saved) {
  const others = list().filter((other) => other !== saved && namesake(other) === namesake(saved));
  return Math.max(0, ...others.map(({ number }) => number ?? 0)) + 1;
}

/** Not crypto.randomUUID, which a page on the local network lacks. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** The latest first. */
export const list = () => [...games.values()].sort((one, other) => other.played - one.played);

/** @param {string} key */
export const get = (key) => games.get(key);

/** The latest game of this puzzle, though one with moves goes before one without. @param {string} id */
export function ofPuzzle(id) {
  const matches = list().filter((saved) => idOf(new Game(saved).cells) === id);
  return matches.find(({ past }) => past.length) ?? matches.at(0);
}

/** @param {SavedGame} saved */
export function save(saved, played = Date.now()) {
  saved.played = played;
  saved.number ??= nextNumber(saved);
  games.set(saved.key, saved);
  database.put("games", saved.key, saved);
  otherTabs.postMessage({ key: saved.key, saved });
  return saved;
}

/** @param {string} key */
export function remove(key) {
  games.delete(key);
  database.remove("games", key);
  otherTabs.postMessage({ key });
}

/** Forgets each doubtful reading from corners that the player has left without a move. @param {string} inPlay A key. */
export function dropTrials(inPlay) {
  for (const { key, isTrial } of list()) if (isTrial && key !== inPlay) remove(key);
}
