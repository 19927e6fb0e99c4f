/** Finds, creates and updates elements. Text is never parsed as HTML. */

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

/** @typedef {Node | string | number | false | null | undefined} Child Text, an element, or nothing. */
/** @typedef {Child | Child[]} Content */

/** Turns content into nodes. It leaves out "", `false`, `null` and `undefined`. @param {Content[]} content */
function nodesOf(content) {
  const present = content.flat().filter((child) => child || child === 0);
  return present.map((child) => (child instanceof Node ? child : new Text(String(child))));
}

/**
 * @template {Element} Made
 * @param {Made} made @param {Record<string, string | number>} attributes @param {Content[]} content
 */
function withContent(made, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...nodesOf(content));
  return made;
}

/**
 * Creates an HTML element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string | number>} [attributes] @param {...Content} content
 */
export const element = (tag, attributes = {}, ...content) =>
  withContent(document.createElement(tag), attributes, content);

/** Creates an SVG element. @param {string} tag @param {Record<string, string | number>} attributes @param {...Content} content */
export const svgElement = (tag, attributes, ...content) =>
  withContent(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);

/** @param {string} text @param {string} [tone] */
export const badge = (text, tone = "") => element("span", { class: `badge ${tone}` }, text);

/** Creates a bar that screen readers skip, for beside a figure that says the same. @param {number} percent */
export const progressBar = (percent) => element("progress", { max: 100, value: percent, "aria-hidden": "true" });

/** Returns the attributes that tell an element from its neighbours, whatever its label or look. @param {Element} node */
export function identityOf({ attributes }) {
  const identifying = [...attributes].filter(({ name }) => /^(id|href|name|data-.*)$/.test(name));
  return identifying.map(({ name, value }) => `${name}=${value}`).join();
}

/**
 * Makes `content` the children of `parent`. It changes only what differs, so that a press, the focus and a screen
 * reader's place survive. An element that is kept also keeps its old listeners.
 * @param {Element} parent @param {...Content} content
 */
export function fill(parent, ...content) {
  const [shown, wanted] = [[...parent.childNodes], nodesOf(content)];
  shown.forEach((child, index) => (wanted[index] ? update(child, wanted[index]) : child.remove()));
  parent.append(...wanted.slice(shown.length));
}

/** @param {ChildNode} shown @param {Node} wanted */
function update(shown, wanted) {
  if (shown.isEqualNode(wanted)) return;
  const same = shown instanceof Element && wanted instanceof Element && identityOf(shown) === identityOf(wanted);
  if (!same || shown.tagName !== wanted.tagName) return shown.replaceWith(wanted);
  for (const name of shown.getAttributeNames()) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of wanted.attributes)
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  fill(shown, ...wanted.childNodes);
}

/** @type {Record<string, (element: HTMLElement, value: any) => unknown>} What each `data-` attribute does with a value. */
const MARKS = {
  when: (element, value) => element.toggleAttribute("hidden", !value),
  unless: (element, value) => element.toggleAttribute("hidden", Boolean(value)),
  fill,
  href: (element, value) => element.setAttribute("href", value),
};

/**
 * Puts values into the page's marked elements. After `render("race", {heading, over})`, `data-fill="race.heading"` holds
 * the heading, `data-when="race.over"` shows only if `over` is true, and `data-unless` only if it is false. `data-href`
 * sets a link's address. An element whose value is not given is left alone.
 * @param {string} prefix @param {Record<string, unknown>} values
 */
export function render(prefix, values) {
  for (const [mark, apply] of Object.entries(MARKS)) {
    for (const element of findAll(`[data-${mark}^="${prefix}."]`)) {
      const name = String(element.dataset[mark]).slice(prefix.length + 1);
      if (name in values) apply(element, values[name]);
    }
  }
}

/** Returns what a template passed with `json_script`. @param {string} id @returns {any} */
export function pageData(id) {
  return JSON.parse(find(`#${id}`).textContent ?? "null");
}

/** Returns a picker's checked values, joined as in "spider-2". @param {"mode" | "pace"} picker */
export function pickedValue(picker) {
  return findAll(`[data-${picker}-picker] :checked`)
    .map((input) => input.getAttribute("value"))
    .join("-");
}
