// The engine's host in the app: a worker on this device. It takes the place of the server's host.js.

/** @import { OnProgress } from "./types.js" */
import * as ask from "./ask.js";
import * as engine from "./engine.js";
import { Failure } from "./failure.js";
import { _ } from "./language.js";
import { takeShared } from "./sharing.js";

export { watchCopy } from "./offline.js";

export const place = "device";

const NEXT_TRY = 20_000; // milliseconds; a weak network comes back with no event
let nextTry = 0;

/** @param {OnProgress} onProgress */
export async function start(onProgress) {
  await engine.start(onProgress).catch(explain);
}

export async function shared() {
  try {
    return await takeShared();
  } catch {
    return null; // a browser that keeps nothing has no installed app to share with
  }
}

/**
 * @param {string} name @param {object} request @param {Blob | ImageData} [attached] @param {OnProgress} [_onProgress]
 * @returns {Promise<any>}
 */
export async function call(name, request, attached, _onProgress) {
  const { result, blob } = await engine.perform(name, request, attached).catch(explain);
  return blob ? { ...result, blob } : result;
}

/** @param {Error & {code: string}} error @returns {never} */
function explain(error) {
  console.warn(error);
  if (error.code === "interrupted") {
    addEventListener("online", goOn, { once: true });
    clearTimeout(nextTry);
    nextTry = setTimeout(goOn, NEXT_TRY);
  }
  const sentence = {
    interrupted: _("The download was interrupted. It goes on from where it stopped when there is a network again."),
    damaged: _("A part of the app arrived damaged. Try again, or on another network."),
    "switched-off": _(
      "WebAssembly is off, as in Lockdown Mode, so puzzles cannot be read or hinted at. Allow it for this site, and reload.",
    ),
    unsupported: _("This browser cannot read puzzles by itself. Update it, or use akari-lens on a computer."),
    stopped: _("The work stopped, perhaps for lack of memory. Close other apps, and try again."),
  }[error.code];
  throw sentence ? new Failure(sentence, error.code) : error;
}

function goOn() {
  ask.start().catch(console.warn);
}
