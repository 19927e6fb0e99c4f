/** Runs the home page, whose mode picker chooses the new deal, the daily challenge on offer and the quick match. */
import { drawCards } from "../board/deck.js";
import { post, startGame } from "../site/api.js";
import { onPress } from "../site/buttons.js";
import { find, findAll, pickedValue } from "../site/dom.js";
import { goTo } from "../site/navigation.js";
import { preference } from "../site/preferences.js";
import { urls } from "../site/urls.js";

function showOffer() {
  for (const offer of findAll("[data-for-mode]")) offer.hidden = offer.dataset.forMode !== pickedValue("mode");
}

onPress(find("[data-quick-race]"), async () => {
  const race = await post("races/quick/", { mode: pickedValue("mode") });
  goTo(urls.race(race.id));
});
onPress(find("[data-play-picked]"), () =>
  startGame("games/", { mode: pickedValue("mode"), difficulty: preference("difficulty") || undefined }),
);

find("[data-mode-picker]").addEventListener("change", showOffer);
addEventListener("storage", showOffer);
showOffer();
drawCards();
