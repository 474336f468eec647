// Android's share sheet posts a file to the service worker, which keeps it until the page has opened.

import { HOME } from "./store.js";

const openCache = () => caches.open(`akari-lens shared ${HOME}`);
const KEY = `${HOME}share`;

/** In the service worker. What is shared may also be a puzzle's link, or its text. @param {Request} request */
export async function keepShared(request) {
  const form = await request.formData();
  const picture = form.get("file");
  const text = form.get("url") || form.get("text") || "";
  const file = picture instanceof File && picture.size ? picture : new File([text], "shared.txt");
  await (await openCache()).put(KEY, new Response(file, { headers: { "File-Name": encodeURIComponent(file.name) } }));
  return Response.redirect(HOME, 303);
}

/** In the page: the File that was shared, once; or null. */
export async function takeShared() {
  const cache = await openCache();
  const kept = await cache.match(KEY);
  if (!kept) return null;
  const blob = await kept.blob();
  await cache.delete(KEY);
  return new File([blob], decodeURIComponent(kept.headers.get("File-Name") ?? ""), { type: blob.type });
}
