// The page's sentences come from the same gettext catalogues as the engine's. The English is the key.

import { settings } from "./storage/settings.js";

export const LANGUAGES = { en: "English", uz: "O‘zbekcha" };

/** @typedef {Record<string, string | number>} Values */

/** @type {Record<string, string | string[]>} */
let catalogue = {};
let current = "en";

export const language = () => current;

/** @param {string} message @param {Values} [values] */
export function _(message, values = {}) {
  return filled(String(catalogue[message] ?? message), values);
}

/** The count fills `{count}`. @param {string} one @param {string} many @param {number} count @param {Values} [values] */
export function ngettext(one, many, count, values = {}) {
  const forms = [catalogue[one] ?? [one, many]].flat();
  return filled(forms[count === 1 ? 0 : forms.length - 1], { count, ...values });
}

/** @param {string} template @param {Values} values */
function filled(template, values) {
  return template.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

/** The player's earlier choice, or else the first of the browser's languages that we have. */
export function preferredLanguage() {
  const wanted = navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]);
  return [settings.get("language"), ...wanted].find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
}

/** @param {string} code */
export async function speak(code) {
  catalogue = code === "en" ? {} : await fetched(code);
  current = code;
  document.documentElement.lang = code;
}

export function rememberLanguage() {
  settings.set("language", current);
}

/** @param {string} code */
async function fetched(code) {
  const reply = await fetch(`locales/${code}.json`);
  if (!reply.ok) throw new Error(`no catalogue for ${code}`);
  return reply.json();
}
