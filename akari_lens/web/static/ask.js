// The one way from the page to the engine. It adds the language, waits for the engine's start, and throws refusals.

/** @import { Checked, Hints, OnProgress, PlacedPlay, Play, Reading, ReadRequest, Solution } from "./types.js" */
import { Failure } from "./failure.js";
import * as host from "./host.js";
import { language } from "./language.js";

export { place, shared } from "./host.js";

/** How the engine's start is going. `events` gets a "change" whenever the rest does. */
export const engine = {
  events: new EventTarget(),
  state: /** @type {"starting" | "ready" | "failed"} */ ("starting"),
  fraction: /** @type {number | null} */ (null),
  error: /** @type {unknown} */ (null),
};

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

/** @param {string} name @param {object} request */
async function call(name, request) {
  await start();
  const reply = await host.call(name, { ...request, lang: language() });
  if (reply.error) throw new Failure(reply.error.message, reply.error.code);
  return reply;
}

/**
 * A picture with no board in it is no failure, as its corners can still be placed: its reading keeps the error.
 * @param {Blob} file @param {ReadRequest} request @param {OnProgress} [onProgress] @returns {Promise<Reading>}
 */
export async function read(file, request, onProgress) {
  await start();
  const inLanguage = { ...request, lang: language() };
  const reading = await host.read(file, inLanguage, onProgress);
  const { error, boards } = reading;
  if (error && error.code !== "no-board" && !boards?.length) throw new Failure(error.message, error.code);
  return reading;
}

/** @param {Blob} file @param {number} page */
export async function picture(file, page) {
  await start();
  return host.picture(file, page, language());
}

/** The file with an answer drawn on it. @param {Blob} file @param {PlacedPlay} play */
export async function answer(file, play) {
  await start();
  const inLanguage = { ...play, lang: language() };
  return host.answer(file, inLanguage);
}

/** @param {string} text An ID, a link or board text. @returns {Promise<Reading>} */
export const open = (text) => call("open", { text });

/** @param {number[]} size @param {string} level @returns {Promise<Reading>} */
export const practice = (size, level) => call("practice", { size, level });

/** @param {Play & {to_next_lamp?: boolean}} play @returns {Promise<Hints>} */
export const hint = (play) => call("hint", play);

/** @param {Play} play @returns {Promise<Checked>} */
export const check = (play) => call("check", play);

/** @param {Play} play @returns {Promise<Solution>} */
export const solve = (play) => call("solve", play);
