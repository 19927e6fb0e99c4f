/** Starts a duel in one of the three ways. */
import { post, startGame } from "../site/api.js";
import { onPress, onSubmit } from "../site/buttons.js";
import { find, pickedValue } from "../site/dom.js";
import { goTo } from "../site/navigation.js";
import { urls } from "../site/urls.js";

/** @param {string} id */
const valueOf = (id) => /** @type {HTMLInputElement} */ (find(`#${id}`)).value;

/** @param {{opponent?: string, anyone?: boolean}} whom @returns {Promise<string>} The duel's id. */
async function newDuel(whom) {
  const duel = await post("duels/", { mode: pickedValue("mode"), by: valueOf("by"), days: valueOf("days"), ...whom });
  return duel.id;
}

onSubmit(find("#challenge"), async () => goTo(urls.duel(await newDuel({ opponent: valueOf("opponent") }))));
onPress(find("#make-link"), async () => goTo(urls.duel(await newDuel({}))));
onPress(find("#seek"), async () => startGame(`duels/${await newDuel({ anyone: true })}/attempt/`));
