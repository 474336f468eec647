// Fetches the engine's large files: from the offline copy, or else packed, from the network.

import { isUnpacked, unpacked } from "../unpacking.js";

const plainFetch = fetch;

/** Its `code` is one of engine.js's. */
class StartError extends Error {
  /** @param {string} message @param {string} code */
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

/** @param {unknown} error */
export function codeOf(error) {
  if (error instanceof StartError) return error.code;
  return error instanceof WebAssembly.CompileError ? "unsupported" : "stopped";
}

/** The second try passes by the browser's cache, which may hold a bad copy. @param {string} name */
export function fetchPart(name) {
  return fetched(name, "default").catch(() => fetched(name, "reload"));
}

/** @param {string} name @param {RequestCache} cache */
async function fetched(name, cache) {
  /** @param {string} code */
  const fail = (code) => () => Promise.reject(new StartError(`${name}: ${code}`, code));
  const reply = await plainFetch(new URL(`${name}.xz`, import.meta.url), { cache }).catch(fail("interrupted"));
  if (isUnpacked(reply)) return reply;
  if (reply.status >= 500) return fail("interrupted")();
  return unpacked(await reply.arrayBuffer().catch(fail("interrupted"))).catch(fail("damaged"));
}
