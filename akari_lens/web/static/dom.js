// Builds elements. Strings become text nodes, so that nothing from a user or a file is ever read as HTML.

/**
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 */

/** @type {Record<string, [down: number, across: number] | undefined>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] A function, as in `onclick`, is a listener. @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return built(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return built(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function built(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** One of the symbols in index.html. @param {string} name */
export function icon(name) {
  return svg("svg", { class: `icon is-${name}`, "aria-hidden": "true" }, svg("use", { href: `#i-${name}` }));
}

/** @param {string} label @param {() => unknown} onclick @param {Attributes & {icon?: string}} [attributes] */
export function button(label, onclick, { icon: name, ...attributes } = {}) {
  return h("button", { type: "button", onclick: () => onclick(), ...attributes }, name && icon(name), label);
}

/** @param {string} name @param {string} label @param {() => unknown} onclick @param {string} [classes] */
export function iconButton(name, label, onclick, classes = "") {
  return button("", onclick, { icon: name, class: `bare ${classes}`, "aria-label": label, title: label });
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. @param {Element} control @param {boolean} isOn */
export function enable(control, isOn) {
  control.setAttribute("aria-disabled", String(!isOn));
}

/** Whether keys and pastes belong to a field. @param {Event} event */
export function isTyping({ target }) {
  return target instanceof Element && target.matches("input, textarea, select");
}

/**
 * A browser takes a quick drag for a fling even where nothing scrolls, and swallows the next tap as stopping it.
 * @param {Element} element something that is dragged on
 */
export function spareNextTap(element) {
  element.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });
}
