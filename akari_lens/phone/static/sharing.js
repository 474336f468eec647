// Android's share sheet posts a form to the service worker, which keeps it until the page has opened.

import { HOME } from "./store.js";

const openCache = () => caches.open(`akari-lens shared ${HOME}`);
const KEY = `${HOME}share`;

/** In the service worker. @param {Request} request */
export async function keepShared(request) {
  const form = await request.formData().catch(() => new FormData());
  form.append("shared", ""); // a form with no field cannot be read back
  await (await openCache()).put(KEY, new Response(form));
  return Response.redirect(HOME, 303);
}

/** In the page, once: the files that were shared, or a link or text as one. They are none if the form was empty. */
export async function takeShared() {
  const cache = await openCache();
  const form = await (await cache.match(KEY))?.formData();
  if (!form) return null;
  await cache.delete(KEY);
  const files = form.getAll("file").flatMap((file) => (file instanceof File && file.size ? [file] : []));
  const text = String(form.get("url") || form.get("text") || "").trim();
  return files.length || !text ? files : [new File([text], "shared.txt")];
}
