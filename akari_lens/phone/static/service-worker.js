// Serves one version of the app, whole, from the cache. A newer one is fetched in the background, and the browser
// holds it back until no page of this one is open. The build bundles it into one classic script, since Firefox
// before 147 runs no service worker that is a module.

import { keepShared } from "./sharing.js";
import { fill, forgetOtherVersions, HOME, stored } from "./store.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", (event) => event.waitUntil(fill()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(HOME)) return;
  const path = request.url.slice(HOME.length).split(/[?#]/)[0] || "index.html";
  if (request.method === "POST" && path === "share") event.respondWith(keepShared(request));
  else if (request.method === "GET") event.respondWith(stored(path).then((kept) => kept ?? fetch(request)));
});

async function takeOver() {
  // A still newer version may be filling its cache. It then clears up in its own turn.
  if (!worker.registration.installing && !worker.registration.waiting) await forgetOtherVersions();
  await worker.clients.claim();
}
