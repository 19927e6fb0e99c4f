/** Saves a display name without leaving the page, which may be holding a seat. */
import { post, whileBusy } from "../site/api.js";
import { find } from "../site/dom.js";
import { toast } from "../site/notices.js";
import { _ } from "../site/language.js";

const form = find("#name-form");
const field = /** @type {HTMLInputElement} */ (find("input", form));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(find("button", form), async () => {
    const me = await post("me/", { display_name: field.value }, "PATCH");
    field.value = me.display_name;
    toast(_("Others now see you as {name}.", { name: me.display_name || me.name }), { tone: "good" });
  });
});
