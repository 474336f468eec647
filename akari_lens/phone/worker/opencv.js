// opencv.js, for the adapter in akari_lens/phone/opencv/.

import createOpenCv from "./opencv.mjs";

export async function startOpenCv() {
  const compiled = await compile(new URL("opencv.wasm", import.meta.url));
  const cv = await createOpenCv({
    instantiateWasm: async (imports, done) => done(await WebAssembly.instantiate(compiled, imports)),
  });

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

// Streaming is quicker, but needs a media type that not every host sends.
async function compile(url) {
  const reply = await fetch(url);
  if (!reply.ok) throw new Error(`${url}: ${reply.status}`);
  return WebAssembly.compileStreaming(new Response(reply.body, { headers: { "Content-Type": "application/wasm" } }));
}
