/**
 * Markup that follows a live state. For the prefix "race", `data-race-when` shows an element while a condition holds,
 * `data-race-text` fills it with text, and `data-race-action` makes it a button for an action.
 */
import { whileBusy } from "./api.js";
import { findAll, setText } from "./dom.js";

/** @param {string} prefix @param {Record<string, unknown>} conditions @param {Record<string, string>} texts */
export function fillMarkup(prefix, conditions, texts) {
  for (const node of findAll(`[data-${prefix}-when]`))
    node.toggleAttribute("hidden", !conditions[node.dataset[`${prefix}When`] ?? ""]);
  for (const node of findAll(`[data-${prefix}-text]`)) setText(node, texts[node.dataset[`${prefix}Text`] ?? ""]);
}

/** @param {string} prefix @param {(name: string, button: HTMLElement) => Promise<unknown>} act */
export function onAction(prefix, act) {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest(`[data-${prefix}-action]`);
    if (!(button instanceof HTMLElement) || button.ariaDisabled === "true") return;
    whileBusy(button, () => act(button.dataset[`${prefix}Action`] ?? "", button));
  });
}

/**
 * Makes `wanted` the children of `root`. It replaces only what differs, so a press or a screen reader's place survives.
 * @param {Element} root @param {...ChildNode} wanted
 */
export function redraw(root, ...wanted) {
  const shown = [...root.childNodes];
  shown.forEach((child, index) => (wanted[index] ? update(child, wanted[index]) : child.remove()));
  root.append(...wanted.slice(shown.length));
}

/** @param {ChildNode} shown @param {ChildNode} wanted */
function update(shown, wanted) {
  if (shown.isEqualNode(wanted)) return;
  if (shown instanceof Element && shown.cloneNode().isEqualNode(wanted.cloneNode()))
    redraw(shown, ...wanted.childNodes);
  else shown.replaceWith(wanted);
}
