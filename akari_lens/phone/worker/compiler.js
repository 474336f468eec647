// A worker of its own, which fetches and compiles one WebAssembly module. See modules.js.

import { codeOf, fetchPart } from "./fetching.js";

self.onmessage = ({ data: name }) =>
  WebAssembly.compileStreaming(fetchPart(name)).then(
    (module) => postMessage({ module }),
    (error) => postMessage({ message: String(error), code: codeOf(error) }),
  );
