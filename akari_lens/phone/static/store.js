// The app's files, in one cache for each version. Nothing enters a cache unless its checksum is that version's, and
// what has come already, before an interruption or with an earlier version, is not fetched again.

import { unpacked } from "./unpacking.js";
import { ENGINE } from "./version.js";

export const HOME = new URL(".", import.meta.url).href;
const FAMILY = `akari-lens ${HOME} `; // other apps may share the host
const CACHE = FAMILY + ENGINE;
const LIST = `${HOME}files.json`; // a cache's {path: {sha256, size, type}}
const AT_ONCE = 6; // downloads
const STALLED = 30_000; // milliseconds with no news, after which a download counts as interrupted

/** @typedef {{path: string, sha256: string, size: number, type: string}} Listed */

/** The host no longer has a file as this version had it, or it was damaged on the way. */
export class OtherVersion extends Error {}

/** Fetches whatever is missing. `onProgress` gets the share of all the bytes that is here. @param {(share: number) => void} onProgress */
export async function fill(onProgress = () => {}) {
  const cache = await caches.open(CACHE);
  if (!(await cache.match(LIST))) await cache.put(LIST, await fetchedList());
  const files = await filesOf(cache);
  const here = await addressesIn(cache);
  const missing = files.filter(({ path }) => !here.has(HOME + path));
  if (!missing.length) return;
  const copies = await otherCopies();
  const total = sizeOf(files);
  let done = total - sizeOf(missing);
  const stalled = new AbortController();
  let timer = 0;

  /** @param {number} bytes */
  function count(bytes) {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALLED);
    done += bytes;
    onProgress(Math.min(done / total, 1));
  }

  async function fetchTheRest() {
    for (let file = missing.shift(); file; file = missing.shift()) {
      const copy = await copies.get(file.sha256)?.();
      if (copy) count(file.size);
      // A copy is made anew, or it would keep its old address, against which a module's imports are resolved.
      const reply = copy ? new Response(copy.body, copy) : await checked(file, stalled.signal, count);
      await cache.put(HOME + file.path, reply);
    }
  }

  count(0);
  const outcomes = await Promise.allSettled(Array.from({ length: AT_ONCE }, fetchTheRest));
  clearTimeout(timer);
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}

/** Pass it on untouched: Chromium then keeps the compiled code beside it, which halves the work of a start. @param {string} path */
export function stored(path) {
  return caches.match(HOME + path, { cacheName: CACHE });
}

/** Half of an app is no use, and takes up the room that saved games need. */
export function forgetThisVersion() {
  return caches.delete(CACHE);
}

export async function forgetOtherVersions() {
  for (const name of await otherVersions()) await caches.delete(name);
}

async function otherVersions() {
  return (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
}

// For each checksum that another version has, a function that gives its copy.
async function otherCopies() {
  const copies = new Map();
  for (const name of await otherVersions()) {
    const cache = await caches.open(name);
    const here = await addressesIn(cache);
    for (const { path, sha256 } of await filesOf(cache)) {
      if (here.has(HOME + path)) copies.set(sha256, () => cache.match(HOME + path));
    }
  }
  return copies;
}

/** @param {Cache} cache */
async function addressesIn(cache) {
  return new Set((await cache.keys()).map((request) => request.url));
}

/** @param {Cache} cache @returns {Promise<Listed[]>} */
async function filesOf(cache) {
  const list = (await (await cache.match(LIST))?.json()) ?? {};
  return Object.entries(list).map(([path, file]) => ({ path, ...file }));
}

/** @param {Listed[]} files */
const sizeOf = (files) => files.reduce((sum, file) => sum + file.size, 0);

/** @param {string} path */
async function fetched(path, signal = AbortSignal.timeout(STALLED)) {
  const reply = await fetch(HOME + path, { cache: "no-store", signal });
  if (reply.status === 404) throw new OtherVersion(path);
  if (!reply.ok) throw new Error(`${path}: ${reply.status}`);
  return reply;
}

// Some hosts answer with their front page for a file that they lack. Kept as the list, it would fail every download.
async function fetchedList() {
  const text = await (await fetched(`${ENGINE}/files.json`)).text();
  try {
    JSON.parse(text);
  } catch {
    throw new OtherVersion("files.json");
  }
  return new Response(text);
}

/** @param {Listed} file @param {AbortSignal} signal @param {(bytes: number) => void} count */
async function checked(file, signal, count) {
  const reply = await fetched(file.path, signal);
  const counter = new TransformStream({
    transform(chunk, stream) {
      count(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const bytes = await new Response(reply.body?.pipeThrough(counter)).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const sha256 = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (sha256 !== file.sha256) throw new OtherVersion(file.path);
  // With a media type of our own, since a host may not know it.
  return file.path.endsWith(".xz") ? unpacked(bytes) : new Response(bytes, { headers: { "Content-Type": file.type } });
}
