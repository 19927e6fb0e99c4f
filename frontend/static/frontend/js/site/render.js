/** Updates the page: `fill` sets what one element holds, and `render` fills and shows the marked parts of a template. */
import { whileBusy } from "./api.js";
import { findAll, identityOf, nodesOf } from "./dom.js";
/** @import { Content } from "./dom.js" */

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

/**
 * Calls `act` when a button with `data-action="PREFIX.NAME"` is pressed. The button shows a spinner meanwhile.
 * @param {string} prefix @param {(name: string, button: HTMLElement) => Promise<unknown>} act
 */
export function onAction(prefix, act) {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest(`[data-action^="${prefix}."]`);
    if (!(button instanceof HTMLElement) || button.ariaDisabled === "true") return;
    whileBusy(button, () => act(String(button.dataset.action).slice(prefix.length + 1), button));
  });
}
