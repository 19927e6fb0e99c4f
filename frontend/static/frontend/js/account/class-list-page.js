/** Stops a list that is too large for the server, which would answer with an error page in place of the form. */
import { find } from "../site/dom.js";

/** The largest list to send. The server takes 64 kB, and the form's other fields need some of that. */
const MOST_BYTES = 55_000;
const list = /** @type {HTMLTextAreaElement} */ (find("[name=names]"));

list.addEventListener("input", () => {
  const bytes = String(new URLSearchParams({ names: list.value })).length;
  list.setCustomValidity(bytes > MOST_BYTES ? (list.form?.dataset.tooLarge ?? "") : "");
});
