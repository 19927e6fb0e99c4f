/** Resigning an unfinished game from the list. */
import { post, whileBusy } from "../site/api.js";
import { findAll } from "../site/dom.js";
import { confirmFirst } from "../site/notices.js";

for (const button of findAll("[data-resign]")) {
  button.addEventListener("click", async () => {
    const question = { title: "Resign this game?", text: "It ends as a loss, and cannot be resumed.", yes: "Resign" };
    if (!(await confirmFirst(question))) return;
    whileBusy(button, () => post(`games/${button.dataset.resign}/resign/`).then(() => location.reload()));
  });
}
