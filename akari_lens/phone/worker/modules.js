// Starts the WebAssembly modules other than Python's, whose start leaves this thread no time to load them.

import { StartError } from "./fetching.js";

/** @param {string} name @returns {Promise<WebAssembly.Module>} */
export function compiled(name) {
  const compiler = new Worker(new URL("compiler.js", import.meta.url), { type: "module" });
  compiler.postMessage(name);
  return new Promise((resolve, reject) => {
    compiler.onerror = () => reject(new StartError(name, "interrupted"));
    compiler.onmessage = ({ data: { module, message, code } }) => {
      compiler.terminate();
      if (module) resolve(module);
      else reject(new StartError(message, code));
    };
  });
}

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
