// The files that games come from, and a picture of each page that has been shown.

/** @import { Preview, Source } from "../types.js" */
import * as ask from "../ask.js";
import { Failure } from "../failure.js";
import { _ } from "../language.js";
import * as database from "./database.js";
import * as games from "./games.js";

const ORIGINAL = 0; // in place of a page's number
const UNPLAYED_FOR = 24 * 3600 * 1000; // milliseconds that a file is kept with no game

/** @type {Map<string, Source>} */
const sources = new Map();
/** The latest source's files, or every one's if the database cannot keep them. @type {Map<string, Preview[]>} */
const held = new Map();

export async function load() {
  for (const source of await database.all("sources")) {
    sources.set(source.key, source);
    const isStale = Date.now() - source.added > UNPLAYED_FOR;
    if (isStale && !database.storage.isFailing && !isPlayed(source.key)) remove(source.key);
  }
}

/** Another tab may have added it. @param {string} key @returns {Promise<Source | undefined>} */
export async function get(key) {
  return sources.get(key) ?? database.get("sources", key);
}

/** The same file, given again. @param {string} name @param {Blob} file */
export async function holding(name, file) {
  for (const source of sources.values()) {
    const kept = source.name === name && source.size === file.size && (await stored(source.key, ORIGINAL));
    if (!kept) continue;
    const ours = new Uint8Array(await kept.blob.arrayBuffer());
    if (new Uint8Array(await file.arrayBuffer()).every((byte, index) => byte === ours[index])) return source;
  }
}

/** @param {Source} source @param {Blob} [file] */
export async function save(source, file) {
  sources.set(source.key, source);
  database.put("sources", source.key, source);
  if (file) await keep(source.key, ORIGINAL, { blob: file, width: 0, height: 0 });
}

/** @param {string} key */
export async function fileOf(key) {
  const original = await stored(key, ORIGINAL);
  if (!original) throw new Failure(_("This browser no longer holds the picture. Open it again."));
  return original.blob;
}

/** The engine is asked only the first time. @param {string} key @param {number} page */
export async function previewOf(key, page) {
  return (await stored(key, page)) ?? keep(key, page, await ask.call("picture", { page }, await fileOf(key)));
}

/** Gives a function that puts it back. @param {string} key */
export async function removeIfUnplayed(key) {
  const source = await get(key);
  if (!source || isPlayed(key)) return async () => {};
  const files = await Promise.all(Array.from({ length: source.pages + 1 }, (_each, page) => stored(key, page)));
  if (isPlayed(key)) return async () => {};
  remove(key);
  return async () => {
    await save(source);
    await Promise.all(files.map((file, page) => file && keep(key, page, file)));
  };
}

/** @param {string} key */
function isPlayed(key) {
  return games.list().some(({ place }) => place?.source === key);
}

/** @param {string} key */
function remove(key) {
  sources.delete(key);
  held.delete(key);
  database.remove("sources", key);
  database.removeNumbered("files", key);
}

/** As bytes, since some browsers cannot store a Blob. @param {string} key @param {number} page @param {Preview} file */
async function keep(key, page, file) {
  const { blob, width, height } = hold(key, page, file);
  await database.put("files", [key, page], { bytes: await blob.arrayBuffer(), type: blob.type, width, height });
  return file;
}

/** @param {string} key @param {number} page @returns {Promise<Preview | undefined>} */
async function stored(key, page) {
  const inMemory = held.get(key)?.[page];
  if (inMemory) return inMemory;
  const record = await database.get("files", [key, page]);
  if (!record) return undefined;
  const { bytes, type, width, height } = record;
  return hold(key, page, { blob: new Blob([bytes], { type }), width, height });
}

/** @param {string} key @param {number} page @param {Preview} file */
function hold(key, page, file) {
  const files = held.get(key) ?? [];
  if (!database.storage.isFailing) held.clear();
  files[page] = file;
  held.set(key, files);
  return file;
}
