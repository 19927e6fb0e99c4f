/** Resigning an unfinished game from the list. */
import { post, whileBusy } from "../site/api.js";
import { findAll } from "../site/dom.js";
import { confirmFirst } from "../site/notices.js";
import { _ } from "../site/language.js";

for (const button of findAll("[data-resign]")) {
  button.addEventListener("click", async () => {
    const question = {
      title: _("Resign this game?"),
      text: _("It ends as a loss, and cannot be resumed."),
      yes: _("Resign"),
    };
    if (!(await confirmFirst(question))) return;
    whileBusy(button, () => post(`games/${button.dataset.resign}/resign/`).then(() => location.reload()));
  });
}
