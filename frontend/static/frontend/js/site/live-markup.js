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

/** Make `wanted` the one child of `root`, replacing only what differs, so that focus stays put. @param {Element} root @param {Element} wanted */
export function redraw(root, wanted) {
  if (root.firstChild) update(root.firstChild, wanted);
  else root.append(wanted);
}

/** @param {ChildNode} shown @param {ChildNode} wanted */
function update(shown, wanted) {
  if (shown.isEqualNode(wanted)) return;
  const alike =
    shown.childNodes.length === wanted.childNodes.length && shown.cloneNode().isEqualNode(wanted.cloneNode());
  if (!alike) return shown.replaceWith(wanted);
  const children = [...wanted.childNodes];
  [...shown.childNodes].forEach((child, index) => update(child, children[index]));
}
