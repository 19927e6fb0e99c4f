/** Saves a display name without leaving the page, which may be holding a seat. */
import { post } from "../site/api.js";
import { onSubmit } from "../site/buttons.js";
import { find } from "../site/dom.js";
import { _ } from "../site/language.js";
import { toast } from "../site/notices.js";

const form = find("#name-form");
const field = /** @type {HTMLInputElement} */ (find("input", form));

onSubmit(find("button", form), async () => {
  const me = await post("me/", { display_name: field.value }, "PATCH");
  // A player who clears their name is sent the one that somebody supplied, which only their clubs see.
  const supplied = me.display_name === field.dataset.supplied;
  field.value = supplied ? "" : me.display_name;
  const message = supplied
    ? _("Your clubs see you as {name}. Everyone else sees your handle, {handle}.", {
        name: me.display_name,
        handle: me.name,
      })
    : _("Others now see you as {name}.", { name: me.display_name || me.name });
  toast(message, { tone: "good" });
});
