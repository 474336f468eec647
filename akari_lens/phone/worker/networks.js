// Runs the networks with ONNX Runtime's C functions. Unlike its JavaScript wrapper they are synchronous, so Python can
// call them in the middle of a reading, with no JSPI. They are listed in the package's lib/wasm/wasm-types.ts.

import { started } from "./modules.js";
import createRuntime from "./ort-wasm-simd-threaded.mjs";

const LOG_ERRORS = 3;
const NO_OPTIMISING = 0; // the build has done that
const FLOAT32 = 1;
const ON_THE_CPU = 1;
const WORD = 4; // bytes

/** @typedef {(shape: number[], numbers: Float32Array) => void} Receive */

/** @param {WebAssembly.Module} module */
export async function startNetworks(module) {
  const ort = await started(createRuntime, module, { numThreads: 1 });

  /** @param {number} address @param {number} count @returns {number[]} */
  const wordsAt = (address, count) => [...ort.HEAPU32.subarray(address / WORD, address / WORD + count)];

  function failure() {
    const place = ort.stackAlloc(2 * WORD);
    ort._OrtGetLastError(place, place + WORD);
    return new Error(ort.UTF8ToString(wordsAt(place, 2)[1]));
  }

  /** @param {number[]} words */
  function onStack(...words) {
    const address = ort.stackAlloc(words.length * WORD);
    ort.HEAPU32.set(words, address / WORD);
    return address;
  }

  /**
   * Lends `use` a copy of the array, in the runtime's own memory, and clears the stack afterwards.
   * @template T @param {PythonArray} array @param {(address: number, length: number, shape: number[]) => T} use
   */
  function withCopy(array, use) {
    const buffer = array.getBuffer("u8");
    const stack = ort.stackSave();
    const address = ort._malloc(buffer.nbytes);
    try {
      if (!address) throw new RangeError("out of memory");
      ort.HEAPU8.set(buffer.data, address);
      return use(address, buffer.nbytes, buffer.shape);
    } finally {
      ort._free(address);
      ort.stackRestore(stack);
      buffer.release();
    }
  }

  /** Of one of the network's inputs or, after those, its one output. @param {number} session @param {number} index */
  function nameOf(session, index) {
    const place = onStack(0, 0);
    if (ort._OrtGetInputOutputMetadata(session, index, place, place + WORD)) throw failure();
    const [name, metadata] = wordsAt(place, 2);
    ort._OrtFree(metadata);
    return name;
  }

  /** @param {number} tensor @param {Receive} receive */
  function lend(tensor, receive) {
    const place = onStack(0, 0, 0, 0);
    if (ort._OrtGetTensorData(tensor, place, place + WORD, place + 2 * WORD, place + 3 * WORD)) throw failure();
    const [, address, sides, axes] = wordsAt(place, 4);
    const shape = wordsAt(sides, axes);
    ort._OrtFree(sides);
    const count = shape.reduce((product, side) => product * side, 1);
    receive(shape, new Float32Array(ort.HEAPU8.buffer, address, count));
  }

  /**
   * Makes a tensor of each array in turn, and then runs the network on them.
   * @param {number} session @param {number[]} names @param {Receive} receive
   * @param {PythonArray[]} arrays @param {number[]} inputs
   */
  function run(session, names, receive, [array, ...rest], inputs = []) {
    if (array) {
      withCopy(array, (address, length, shape) => {
        const input = ort._OrtCreateTensor(FLOAT32, address, length, onStack(...shape), shape.length, ON_THE_CPU);
        if (!input) throw failure();
        try {
          run(session, names, receive, rest, [...inputs, input]);
        } finally {
          ort._OrtReleaseTensor(input);
        }
      });
      return;
    }
    const [inputNames, outputName] = [onStack(...names.slice(0, -1)), onStack(...names.slice(-1))];
    const outputs = onStack(0);
    if (ort._OrtRun(session, inputNames, onStack(...inputs), inputs.length, outputName, 1, outputs, 0)) throw failure();
    const [output] = wordsAt(outputs, 1);
    try {
      lend(output, receive);
    } finally {
      ort._OrtReleaseTensor(output);
    }
  }

  /** @param {PythonArray} model */
  function openNetwork(model) {
    return withCopy(model, (address, length) => {
      // No arena and no memory plan: both would keep the largest picture's working memory, for each network.
      const options = ort._OrtCreateSessionOptions(NO_OPTIMISING, false, false, 0, false, 0, 0, LOG_ERRORS, 0, 0);
      const session = ort._OrtCreateSession(address, length, options);
      ort._OrtReleaseSessionOptions(options);
      if (!session) throw failure();
      const counts = onStack(0, 0);
      if (ort._OrtGetInputOutputCount(session, counts, counts + WORD)) throw failure();
      const names = Array.from({ length: wordsAt(counts, 1)[0] + 1 }, (_, index) => nameOf(session, index));
      /** @param {Receive} receive @param {PythonArray[]} arrays */
      return (receive, ...arrays) => run(session, names, receive, arrays);
    });
  }

  if (ort._OrtInit(1, LOG_ERRORS)) throw new Error("ONNX Runtime did not start");
  return { openNetwork };
}
