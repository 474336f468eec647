// Starts the WebAssembly modules other than Python's.

import { fetchPart } from "./fetching.js";

/** Not in a worker of its own: in WebKit, one that a worker starts does not get the offline copy. @param {string} name */
export const compiled = (name) => WebAssembly.compileStreaming(fetchPart(name));

/**
 * Left to itself, one of Emscripten's modules waits for ever when it finds no memory. This rejects instead.
 * @param {(settings: object) => Promise<any>} create @param {WebAssembly.Module} module @param {object} [settings]
 * @returns {Promise<any>}
 */
export function started(create, module, settings = {}) {
  return new Promise((resolve, reject) => {
    /** @param {WebAssembly.Imports} imports @param {(instance: object, module: object) => void} done */
    const instantiateWasm = (imports, done) =>
      WebAssembly.instantiate(module, imports).then((instance) => done(instance, module), reject);
    create({ ...settings, instantiateWasm }).then(resolve, reject);
  });
}
