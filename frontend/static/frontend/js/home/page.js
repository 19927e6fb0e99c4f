/** Runs the home page, whose mode picker chooses the new deal, the daily challenge on offer and the quick match. */
import { drawCards } from "../board/deck.js";
import { post, startGame, whileBusy } from "../site/api.js";
import { find, findAll, pickedValue } from "../site/dom.js";
import { goTo } from "../site/navigation.js";
import { preference } from "../site/preferences.js";
import { urls } from "../site/urls.js";

const picker = find("[data-mode-picker]");

function showOffer() {
  for (const offer of findAll("[data-for-mode]")) offer.hidden = offer.dataset.forMode !== pickedValue("mode");
}

const quickRace = find("[data-quick-race]");
quickRace.addEventListener("click", () =>
  whileBusy(quickRace, async () => {
    const race = await post("races/quick/", { mode: pickedValue("mode") });
    goTo(urls.race(race.id));
  }),
);

const newDeal = find("[data-play-picked]");
newDeal.addEventListener("click", () =>
  whileBusy(newDeal, () =>
    startGame("games/", { mode: pickedValue("mode"), difficulty: preference("difficulty") || undefined }),
  ),
);

picker.addEventListener("change", showOffer);
addEventListener("storage", showOffer);
showOffer();
drawCards();
