/** Runs the page that shows a new API token, once. */
import { copy } from "../site/copy.js";
import { find } from "../site/dom.js";
import { _ } from "../site/language.js";

const secret = find("#secret").getAttribute("value") ?? "";
find("#copy-secret").addEventListener("click", () => copy(secret, _("Token copied.")));
// Otherwise a reload would send the form again, and make another token.
history.replaceState(null, "", location.href);
