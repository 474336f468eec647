// Serves one version of the app, whole, from the cache. A newer one is fetched in the background, and the browser
// holds it back until no page of this one is open.

import { keepShared } from "./sharing.js";
import { fill, forgetOtherVersions, HOME, stored } from "./store.js";

addEventListener("install", (event) => event.waitUntil(fill()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(HOME)) return;
  const path = request.url.slice(HOME.length).split(/[?#]/)[0] || "index.html";
  if (request.method === "POST" && path === "share") event.respondWith(keepShared(request));
  else if (request.method === "GET") event.respondWith(stored(path).then((kept) => kept ?? fetch(request)));
});

async function takeOver() {
  // A still newer version may be filling its cache. It then clears up in its own turn.
  if (!registration.installing && !registration.waiting) await forgetOtherVersions();
  await clients.claim();
}
