// Small things that the browser remembers. Where its storage is blocked or full, they last as long as the page.

/** @param {"localStorage" | "sessionStorage"} area */
function keptIn(area) {
  /** @type {Map<string, string>} */
  const unsaved = new Map();
  return {
    /** @param {string} name */
    get(name) {
      try {
        return unsaved.get(name) ?? window[area].getItem(`akari-${name}`) ?? "";
      } catch {
        return "";
      }
    },
    /** @param {string} name @param {string} value */
    set(name, value) {
      try {
        window[area].setItem(`akari-${name}`, value);
        unsaved.delete(name);
      } catch {
        unsaved.set(name, value);
      }
    },
  };
}

export const settings = keptIn("localStorage");
/** For this tab only. */
export const drafts = keptIn("sessionStorage");
