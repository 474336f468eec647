// Small helpers for building the page. Text only ever goes in as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svgElement(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// Leaves in place the leading children that stay. One that is put back flickers, and loses focus or a tap in progress.
export function updateChildren(parent, children) {
  let kept = 0;
  while (kept < children.length && parent.children[kept] === children[kept]) kept++;
  while (parent.children.length > kept) parent.lastElementChild.remove();
  parent.append(...children.slice(kept));
}

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
