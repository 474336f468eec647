// opencv.js, for the adapter in akari_lens/phone/opencv/.

import { started } from "./modules.js";
import createOpenCv from "./opencv.mjs";

/** @param {WebAssembly.Module} module */
export async function startOpenCv(module) {
  const cv = await started(createOpenCv, module);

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
