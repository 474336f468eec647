// opencv.js, for the adapter in akari_lens/phone/opencv/.

import createOpenCv from "./opencv.mjs";

export async function startOpenCv() {
  const wasm = fetch(new URL("opencv.wasm", import.meta.url));
  const cv = await createOpenCv({
    /** @param {WebAssembly.Imports} imports @param {(instance: WebAssembly.Instance) => void} done */
    instantiateWasm: async (imports, done) => done((await WebAssembly.instantiateStreaming(wasm, imports)).instance),
  });

  /** @param {string} name @param {unknown[]} values */
  function callOpenCv(name, ...values) {
    try {
      return { value: cv[name](...values), failure: "" };
    } catch (thrown) {
      if (typeof thrown !== "number") throw thrown;
      const { msg, code } = cv.exceptionFromPtr(thrown); // C++ throws an address
      return { failure: msg || name, code: code.value };
    }
  }

  return { cv, callOpenCv };
}
