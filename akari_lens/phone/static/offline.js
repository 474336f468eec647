// The first download, after which the app needs no network.

import { fill, forgetThisVersion, HOME, OtherVersion } from "./store.js";
import { ENGINE } from "./version.js";

/**
 * Resolves once the service worker has every file. Where the browser keeps nothing (plain http, a private window, a
 * full disk) it resolves too, and the engine comes from the network each time.
 */
export async function download(onProgress = () => {}) {
  try {
    if (!navigator.serviceWorker || !globalThis.caches) return;
    await fill(onProgress);
  } catch (error) {
    if (error.name === "QuotaExceededError") await forgetThisVersion();
    if (["QuotaExceededError", "SecurityError"].includes(error.name)) return;
    // If another version has been published meanwhile, its service worker will fetch that one.
    if (!(error instanceof OtherVersion)) throw Object.assign(new Error(error.message), { code: "interrupted" });
  }
  onProgress(null);
  await register().catch((error) => console.warn("The app will not work offline:", error));
  // Only once it is installed, since a browser may otherwise ask the player.
  if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist?.();
}

async function register() {
  const options = { type: "module", updateViaCache: "none" };
  const registering = navigator.serviceWorker.register(`${HOME}service-worker.js`, options);
  if (navigator.serviceWorker.controller) {
    registering.then((registration) => registration.update()).catch(() => {}); // there may be no network
    return;
  }
  const { active, waiting, installing } = await registering;
  const worker = active ?? waiting ?? installing;
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
  if (navigator.serviceWorker.controller) await becomeItsVersion();
}

// This page came from the network, and so may be older than the service worker that has just taken it over.
async function becomeItsVersion() {
  if ((await (await fetch(`${HOME}version.js`)).text()).includes(ENGINE)) return;
  location.reload();
  await new Promise(() => {});
}
