// Builds elements. Text only ever goes in as text.

import { boot } from "./registry.js";
import { kit, spoken } from "./words.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string | undefined>} attributes @param {...Content} children
 */
export function el(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined) node.setAttribute(name, value);
  return fill(node, children);
}

/** @template {Element} Parent @param {Parent} parent @param {Content[]} children */
export function fill(parent, children) {
  parent.textContent = "";
  for (const child of children) if (child) parent.append(child);
  return parent;
}

/**
 * Like `fill`, but a child that looks the same stays, and takes over what its buttons now do.
 * @param {Element} parent @param {Content[]} children
 */
export function refill(parent, children) {
  const wanted = /** @type {HTMLElement[]} */ (children.filter(Boolean));
  if (wanted.length !== parent.children.length) return void fill(parent, wanted);
  const parts = (/** @type {Element} */ node) => /** @type {HTMLElement[]} */ ([node, ...Array.from(node.children)]);
  wanted.forEach((fresh, place) => {
    const shown = parent.children[place];
    if (!shown.isEqualNode(fresh)) return shown.replaceWith(fresh);
    const kept = parts(shown);
    parts(fresh).forEach((node, at) => (kept[at].onclick = node.onclick));
  });
}

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Pictures are our own drawings; a study only names them. @param {HTMLElement} frame */
export function drawPicture(frame) {
  const name = frame.dataset.picture || "";
  frame.innerHTML = kit.pictures[name] || boot.kit.pictures[name] || "";
  return frame;
}

/** Copying a picture is much quicker than parsing it again. @type {Map<string, HTMLElement>} */
const drawnPictures = new Map();

/** @param {string} name @param {string} [size] */
export function picture(name, size = "icon") {
  const key = size + name + kit.tag;
  const known = drawnPictures.get(key);
  const frame = known || drawPicture(el("span", { class: size, "data-picture": name, "aria-hidden": "true" }));
  drawnPictures.set(key, frame);
  return /** @type {HTMLElement} */ (frame.cloneNode(true));
}

/** @param {"h1" | "p" | "span"} tag @param {Wording} wording @param {string} [style] */
export function worded(tag, wording, style) {
  const [text, lang] = spoken(wording);
  return el(tag, { class: style, lang, dir: "auto" }, text);
}
