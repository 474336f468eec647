// Passes the page's calls to Python, one at a time.

import { codeOf } from "./fetching.js";
import { startPython } from "./python.js";

const started = startPython().then((python) => python.pyimport("akari_lens.phone.calls").perform);

/** @param {{id: number, name: string, request: object, file: unknown}} call */
async function answer({ id, name, request, file }) {
  try {
    const perform = await started;
    const reply = await perform(name, JSON.stringify(request), file);
    postMessage({ id, result: JSON.parse(reply.text), blob: reply.blob });
    reply.destroy();
  } catch (error) {
    crash(error);
  }
}

/**
 * Python's own errors come back as replies. After any other its memory cannot be trusted, so the page starts afresh.
 * @param {unknown} error
 */
function crash(error) {
  console.error(error);
  postMessage({ crash: String(error), code: codeOf(error) });
}

let queue = started.then(() => postMessage({ id: "start" }), crash);
self.onmessage = ({ data }) => {
  queue = queue.then(() => answer(data));
};
