/**
 * Keeps the keyboard's place when a script redraws or hides the control that has the focus. The focus goes to that
 * control's replacement, or else to what held it. It never goes to a different control, which the next key would press.
 */
import { identityOf } from "./dom.js";

/** The focused element, and then each of its ancestors. @type {HTMLElement[]} */
let path = [];
const observer = new MutationObserver(restore);

/** @param {Element} node */
const isShown = (node) => node.isConnected && !node.closest("[hidden]");

/** @param {Element} node */
const labelOf = (node) => identityOf(node) || node.textContent;

/** @param {Element | null} focused */
function follow(focused) {
  observer.disconnect();
  path = [];
  for (let node = focused; node instanceof HTMLElement && node !== document.body; node = node.parentElement) {
    path.push(node);
    observer.observe(node, { childList: true, attributeFilter: ["hidden"] });
  }
}

function restore() {
  const [lost] = path;
  const holder = path.find(isShown);
  if (!holder || (holder === lost && document.activeElement === lost)) return;
  const twin = [...holder.querySelectorAll(lost.localName)].find(
    (each) => isShown(each) && labelOf(each) === labelOf(lost),
  );
  const next = twin instanceof HTMLElement ? twin : holder;
  if (next.tabIndex < 0 && !next.hasAttribute("tabindex")) {
    next.tabIndex = -1;
    next.addEventListener("blur", () => document.activeElement === next || next.removeAttribute("tabindex"));
  }
  next.focus({ preventScroll: true });
}

export function keepFocus() {
  document.addEventListener("focusin", () => follow(document.activeElement));
  // Removing an element can fire this too, and `restore` must have its turn first.
  document.addEventListener("focusout", () => setTimeout(() => follow(document.activeElement)));
}
