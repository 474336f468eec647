// Starts Python with the project in it, and gives it the browser as the module `host`.

import { fetchPart } from "./fetching.js";
import { compiled, started } from "./modules.js";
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
  const packs = Promise.all(PACKS.map(async (name) => (await fetchPart(name)).arrayBuffer()));
  const modules = Promise.all(["opencv.wasm", "ort-wasm-simd-threaded.wasm"].map(compiled));
  modules.catch(() => {}); // they are awaited below
  const [python] = await Promise.race([Promise.all([startPyodide(packs), packs]), failureToInstantiate()]);
  // What needs neither of the others is imported while they load. It makes no garbage to speak of.
  python.runPython("import gc; gc.disable(); import numpy, akari_lens.playing; gc.enable()");
  const [forPictures, forNetworks] = await modules;
  const [openCv, networks] = await Promise.all([startOpenCv(forPictures), startNetworks(forNetworks)]);
  python.registerJsModule("host", { ...openCv, ...networks, ...pixels, startPdfium });
  return python;
}

/** @type {WebAssembly.Module | undefined} */
let pdfium;

async function startPdfium() {
  pdfium ??= await compiled("pdfium.wasm");
  return started((await import("./pdfium.mjs")).init, pdfium);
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
 * Pyodide waits for ever when its WebAssembly is missing or refused, or finds no memory. This rejects instead.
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
