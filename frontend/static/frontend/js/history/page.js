/** Resigns an unfinished game from the list of games. */
import { checkAllSent } from "../game/unsent.js";
import { post } from "../site/api.js";
import { onPress } from "../site/buttons.js";
import { findAll } from "../site/dom.js";
import { _ } from "../site/language.js";
import { reload } from "../site/navigation.js";
import { confirmFirst } from "../site/notices.js";

const QUESTION = {
  title: _("Resign this game?"),
  text: _("It ends as a loss, and cannot be resumed."),
  yes: _("Resign"),
};

for (const button of findAll("[data-resign]")) {
  onPress(button, async () => {
    const gameId = button.dataset.resign ?? "";
    checkAllSent(gameId);
    if (await confirmFirst(QUESTION)) await post(`games/${gameId}/resign/`).then(reload);
  });
}
