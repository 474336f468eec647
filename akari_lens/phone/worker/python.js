// Starts Python with the project in it, and gives it the browser as the module `host`.

import { fetchPart, withWasm } from "./fetching.js";
import { startNetworks } from "./networks.js";
import { startOpenCv } from "./opencv.js";
import * as pixels from "./pixels.js";
import createPyodideModule from "./pyodide.asm.mjs";
import { loadPyodide } from "./pyodide.mjs";

const HERE = new URL(".", import.meta.url).href;
const PACKS = ["libraries.pack", "akari.pack", "networks.pack"];
const FOLDER = "/app"; // in Python's file system
const NEW_LINE = 10;

export async function startPython() {
  // JSPI is switched off where there is any, so that every browser runs the one way that Safari can.
  delete Object(WebAssembly).Suspending;
  delete Object(WebAssembly).promising;
  const failure = failureToInstantiate();
  const packs = Promise.all(PACKS.map(async (name) => (await fetchPart(name)).arrayBuffer()));
  const parts = Promise.all([startPyodide(packs), startOpenCv(), startNetworks(), packs]);
  const [python, openCv, networks] = await Promise.race([parts, failure]);
  const startPdfium = async () => Promise.race([(await import("./pdfium.mjs")).init(withWasm("pdfium.wasm")), failure]);
  python.registerJsModule("host", { ...openCv, ...networks, ...pixels, startPdfium });
  return python;
}

/** @param {Promise<ArrayBuffer[]>} packs */
function startPyodide(packs) {
  // It has no setting for where its WebAssembly comes from. Its own library comes in the packs.
  const plainFetch = fetch;
  globalThis.fetch = (url, options) => (/\.wasm$/.test(`${url}`) ? fetchPart(`${url}`) : plainFetch(url, options));
  return loadPyodide({
    createPyodideModule,
    indexURL: HERE,
    packageBaseUrl: HERE,
    stdLibURL: URL.createObjectURL(new Blob()),
    env: { PYTHONPATH: FOLDER },
    async fsInit(/** @type {any} */ files) {
      for (const pack of await packs) extract(pack, files);
    },
  });
}

/** As tools/app/build.py wrote it. @param {ArrayBuffer} pack @param {any} files */
function extract(pack, files) {
  const bytes = new Uint8Array(pack);
  let at = bytes.indexOf(NEW_LINE) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const path = `${FOLDER}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bytes.subarray(at, at + size));
    at += size;
  }
  pixels.release(pack);
}

/**
 * Emscripten's modules wait for ever when their WebAssembly is missing or refused, or finds no memory. This rejects instead.
 * @returns {Promise<never>}
 */
function failureToInstantiate() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_never, fail) => {
    WebAssembly.instantiateStreaming = (...given) => {
      const instantiating = instantiate(...given);
      instantiating.catch(fail);
      return instantiating;
    };
  });
}
