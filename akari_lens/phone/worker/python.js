// Starts Python with the project in it, and gives it the browser as the module `host`.

import { startNetworks } from "./networks.js";
import { startOpenCv } from "./opencv.js";
import * as pixels from "./pixels.js";
import { loadPyodide } from "./pyodide.mjs";

const HERE = new URL(".", import.meta.url).href;

export async function startPython() {
  // JSPI is switched off where there is any, so that every browser runs the one way that Safari can.
  delete Object(WebAssembly).Suspending;
  delete Object(WebAssembly).promising;
  const failure = failureToInstantiate();
  const parts = Promise.all([
    loadPyodide({ indexURL: HERE, packageBaseUrl: HERE }),
    startOpenCv(),
    startNetworks(),
    download("packages.pack"),
    download("akari.pack"),
  ]);
  const [python, openCv, networks, ...archives] = await Promise.race([parts, failure]);
  python.registerJsModule("host", { ...openCv, ...networks, ...pixels });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) {
    python.unpackArchive(archive, "zip", { extractDir });
    pixels.release(archive);
  }
  return python;
}

/**
 * Pyodide and opencv.js wait for ever when their WebAssembly is refused, or finds no memory. This rejects instead.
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

/** A zip archive, gzipped whole. @param {string} name */
async function download(name) {
  const reply = await fetch(HERE + name);
  if (!reply.ok) throw new Error(`${name}: ${reply.status}`);
  return new Response(reply.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
