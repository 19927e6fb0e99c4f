/** Moves a link's code from the address into the form, so that it is not left on screen or behind the Back button. */
import { find } from "../site/dom.js";

function takeCode() {
  const code = location.hash.slice(1);
  // Anything long enough is taken, since the server finds the code among whatever a mail program has added.
  if (code.length < 12) return;
  history.replaceState(null, "", location.pathname + location.search);
  /** @type {HTMLInputElement} */ (find("#enter [name=code]")).value = code;
  find("#enter :is(input:invalid, button)").focus();
}

takeCode();
addEventListener("hashchange", takeCode);
