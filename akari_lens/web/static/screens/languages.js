// The choice of language.

import { h } from "../dom.js";
import { _, LANGUAGES, language, rememberLanguage, speak } from "../language.js";
import { refresh } from "../navigation.js";
import { tell } from "../notices.js";

/** @param {(code: string) => unknown} onChoice */
export function languageChoice(onChoice) {
  const options = Object.entries(LANGUAGES).map(([code, name]) =>
    h("option", { value: code, lang: code, selected: code === language() }, name),
  );
  const select = h("select", { id: "language", "aria-label": _("Language") }, ...options);
  select.onchange = () => onChoice(select.value);
  return select;
}

/** @param {string} code */
export async function switchTo(code) {
  await speak(code).then(rememberLanguage, console.error);
  await refresh();
  if (language() !== code) tell(_("That language could not be loaded."), [_("Try again"), () => switchTo(code)]);
}
