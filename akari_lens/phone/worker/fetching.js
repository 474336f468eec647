// Fetches the engine's large files: from the offline copy, or else packed, from the network.

import { isUnpacked, unpacked } from "../unpacking.js";

const plainFetch = fetch;

export class BadDownload extends Error {
  /** @param {string} name @param {"interrupted" | "damaged"} code */
  constructor(name, code) {
    super(`${name}: the download was ${code}`);
    this.code = code;
  }
}

/** The second try passes by the browser's cache, which may hold a bad copy. @param {string} name */
export function fetchPart(name) {
  return fetched(name, "default").catch(() => fetched(name, "reload"));
}

/** The setting that has one of Emscripten's modules take its WebAssembly from here. It starts to fetch at once. @param {string} name */
export function withWasm(name) {
  const wasm = fetchPart(name);
  return {
    /** @param {WebAssembly.Imports} imports @param {(instance: object, module: object) => void} done */
    instantiateWasm(imports, done) {
      WebAssembly.instantiateStreaming(wasm, imports).then(({ instance, module }) => done(instance, module));
      return {};
    },
  };
}

/** @param {string} name @param {RequestCache} cache */
async function fetched(name, cache) {
  /** @param {BadDownload["code"]} code */
  const fail = (code) => () => Promise.reject(new BadDownload(name, code));
  const reply = await plainFetch(new URL(`${name}.xz`, import.meta.url), { cache }).catch(fail("interrupted"));
  if (isUnpacked(reply)) return reply;
  if (reply.status >= 500) return fail("interrupted")();
  return unpacked(await reply.arrayBuffer().catch(fail("interrupted"))).catch(fail("damaged"));
}
