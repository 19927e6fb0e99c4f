/** Finds and creates elements. Text is never parsed as HTML. */

/** The first match; throws if there is none. @param {string} selector @param {ParentNode} [root] */
export function find(selector, root = document) {
  const found = root.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** @param {string} selector @param {ParentNode} [root] */
export function findAll(selector, root = document) {
  return [...root.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @param {string} text @param {string} [tone] */
export const badge = (text, tone = "") => element("span", { class: `badge ${tone}` }, text);

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...(Node | string)} children */
export function svgElement(tag, attributes, ...children) {
  const made = /** @type {SVGElement} */ (document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** Write only on change, which spares layout and screen readers. @param {Element} target @param {string | number} text */
export function setText(target, text) {
  if (target.textContent !== String(text)) target.textContent = String(text);
}

/** What a template passed with `json_script`. @param {string} id @returns {any} */
export function pageData(id) {
  return JSON.parse(find(`#${id}`).textContent ?? "null");
}

/** Returns a picker's checked values, joined as in "spider-2". @param {"mode" | "pace"} picker */
export function picked(picker) {
  return findAll(`[data-${picker}-picker] :checked`)
    .map((input) => input.getAttribute("value"))
    .join("-");
}
