/** Moves a link's code from the address into the form, so that it is not left on screen or behind the Back button. */
import { find } from "../site/dom.js";

function takeCode() {
  const code = location.hash.slice(1);
  if (!/^(\w{4}-){2,3}\w{4}$/.test(code)) return;
  history.replaceState(null, "", location.pathname + location.search);
  /** @type {HTMLInputElement} */ (find("#enter [name=code]")).value = code;
  find("#enter button").focus();
}

takeCode();
addEventListener("hashchange", takeCode);
