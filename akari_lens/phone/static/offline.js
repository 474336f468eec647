// The first download, after which the app needs no network.

/** @import { OfflineCopy, OnProgress } from "./types.js" */
import { isInstalled } from "./browser.js";
import { fill, forgetThisVersion, HOME, OtherVersion } from "./store.js";
import { ENGINE } from "./version.js";

/**
 * Resolves once the service worker has every file. Where the browser keeps nothing (plain http, a private window, a
 * full disk) it resolves too, and the engine comes from the network each time.
 * @param {OnProgress} onProgress
 */
export async function download(onProgress) {
  try {
    if (!navigator.serviceWorker || !globalThis.caches) return;
    await fill(onProgress);
  } catch (/** @type {any} */ error) {
    if (error.name === "QuotaExceededError") await forgetThisVersion();
    if (["QuotaExceededError", "SecurityError"].includes(error.name)) return;
    // If another version has been published meanwhile, its service worker will fetch that one.
    if (!(error instanceof OtherVersion)) throw Object.assign(new Error(error.message), { code: "interrupted" });
  }
  onProgress(null);
  await register().catch((error) => console.warn("The app will not work offline:", error));
  // Only once it is installed, since a browser may otherwise ask the player.
  if (isInstalled()) navigator.storage?.persist?.();
}

/** A service worker is installed only with every file. @param {(copy: OfflineCopy) => void} onChange */
export async function watchCopy(onChange) {
  const registration = await navigator.serviceWorker?.ready.catch(() => null);
  if (!registration) return;
  const report = () => {
    onChange(registration.waiting ? "outdated" : "ready");
    registration.installing?.addEventListener("statechange", report, { once: true });
  };
  registration.addEventListener("updatefound", report);
  report();
}

async function register() {
  const registering = navigator.serviceWorker.register(`${HOME}service-worker.js`, { updateViaCache: "none" });
  if (navigator.serviceWorker.controller) {
    registering.then((registration) => registration.update()).catch(() => {}); // there may be no network
    return;
  }
  const { active, waiting, installing } = await registering;
  const worker = active ?? waiting ?? installing;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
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
