// The app's files, kept in the browser's cache under their checksums. So a file of one version is never taken for
// another's, and what has come already, before an interruption or with an earlier version, is not fetched again.

import { ENGINE } from "./version.js";

export const HOME = new URL(".", import.meta.url).href;
const LIST = `${HOME}${ENGINE}/files.json`; // {path: {sha256, size, type}}
const AT_ONCE = 4; // downloads

// Named after the address, since other apps may share the host.
const openCache = () => caches.open(`akari-lens ${HOME}`);
const keyOf = (file) => `${HOME}sha256/${file.sha256}`;

/** Fetches whatever is missing. `onProgress` gets the share of all the bytes that is here. */
export async function fill(onProgress = () => {}) {
  const cache = await openCache();
  if (!(await cache.match(LIST))) await cache.add(LIST);
  const files = Object.entries(await list(cache));
  const here = new Set((await cache.keys()).map((request) => request.url));
  const missing = files.filter(([, file]) => !here.has(keyOf(file)));
  const total = sizeOf(files);
  let done = total - sizeOf(missing);

  function count(bytes) {
    done += bytes;
    onProgress(Math.min(done / total, 1));
  }

  async function fetchTheRest() {
    while (missing.length) await fetchInto(cache, ...missing.shift(), count);
  }

  const outcomes = await Promise.allSettled(Array.from({ length: AT_ONCE }, fetchTheRest));
  for (const { status, reason } of outcomes) if (status === "rejected") throw reason;
}

/** This version's copy of the file, if it has one. */
export async function stored(path) {
  const cache = await openCache();
  const file = (await list(cache))[path];
  const kept = file && (await cache.match(keyOf(file)));
  return kept && new Response(kept.body, { headers: { "Content-Type": file.type } });
}

export async function forgetOtherVersions() {
  const cache = await openCache();
  const wanted = new Set([LIST, ...Object.values(await list(cache)).map(keyOf)]);
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
}

async function list(cache) {
  return (await (await cache.match(LIST))?.json()) ?? {};
}

const sizeOf = (files) => files.reduce((sum, [, file]) => sum + file.size, 0);

async function fetchInto(cache, path, file, count) {
  const reply = await fetch(HOME + path, { cache: "no-store" });
  if (!reply.ok) throw new Error(`${path}: ${reply.status}`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      count(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const bytes = await new Response(reply.body.pipeThrough(counter)).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const sha256 = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (sha256 !== file.sha256) throw new Error(`${path} is of another version`);
  await cache.put(keyOf(file), new Response(bytes));
}
