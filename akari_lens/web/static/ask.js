// The one way from the page to the engine. It adds the language and the legend, waits for the engine's start, and throws refusals.

/** @import { Calls, OfflineCopy, OnProgress } from "./types.js" */
import { Failure } from "./failure.js";
import * as host from "./host.js";
import { language } from "./language.js";
import { legends } from "./storage/apps.js";

export { place, shared } from "./host.js";

/** How the engine's start is going. `events` gets a "change" whenever the rest does. */
export const engine = {
  events: new EventTarget(),
  state: /** @type {"starting" | "ready" | "failed"} */ ("starting"),
  fraction: /** @type {number | null} */ (null),
  error: /** @type {unknown} */ (null),
  copy: /** @type {OfflineCopy} */ ("none"),
};

host.watchCopy((copy) => report({ copy }));

/** @type {Promise<void> | null} */
let starting = null;

/** Resolves once the engine is ready. After a failed start, the next call tries again. */
export function start() {
  starting ??= Promise.resolve()
    .then(() => {
      report({ state: "starting", fraction: null, error: null });
      return host.start((fraction) => report({ fraction }));
    })
    .then(
      () => report({ state: "ready" }),
      (error) => {
        starting = null;
        report({ state: "failed", error });
        throw error;
      },
    );
  return starting;
}

/** @param {Partial<typeof engine>} news */
function report(news) {
  Object.assign(engine, news);
  engine.events.dispatchEvent(new Event("change"));
}

/**
 * @template {keyof Calls} Name
 * @param {Name} name @param {Calls[Name]["request"]} request
 * @param {Blob | ImageData} [attached] The file or the frame, for a call that takes one.
 * @param {OnProgress} [onProgress]
 * @returns {Promise<Calls[Name]["reply"]>}
 */
export async function call(name, request, attached, onProgress) {
  await start();
  const legend = name === "read" || Object(request).is_screen ? await legends() : undefined;
  const reply = await host.call(name, { ...request, legend, lang: language() }, attached, onProgress);
  const { error, boards } = reply;
  // A reading keeps its error beside any boards. One that found none is no failure, as corners can still be placed.
  if (error && error.code !== "no-board" && !boards?.length) throw new Failure(error.message, error.code);
  return reply;
}
