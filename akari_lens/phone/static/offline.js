// The first download, after which the app needs no network.

import { fill, HOME } from "./store.js";

/**
 * Resolves once the service worker has every file. Where the browser keeps nothing (plain http, a private window, a
 * full disk) it resolves too, and the engine comes from the network each time.
 */
export async function download(onProgress) {
  if (!navigator.serviceWorker || !globalThis.caches) return;
  try {
    await fill(onProgress);
  } catch (error) {
    if (["QuotaExceededError", "SecurityError"].includes(error.name)) return;
    throw Object.assign(new Error(`the download was interrupted (${error.message})`), { code: "interrupted" });
  }
  await register().catch((error) => console.warn("The app will not work offline:", error));
}

async function register() {
  const options = { type: "module", updateViaCache: "none" };
  const registered = navigator.serviceWorker.register(`${HOME}service-worker.js`, options);
  if (navigator.serviceWorker.controller) {
    registered.then((registration) => registration.update()).catch(() => {}); // there may be no network
    return;
  }
  const { active, waiting, installing } = await registered;
  const worker = active ?? waiting ?? installing;
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
}
