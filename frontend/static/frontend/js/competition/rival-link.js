/** Names a player in a table of results. */
import { element } from "../site/dom.js";
import { urls } from "../site/urls.js";

/**
 * Makes the name a link to the reader's record against that person. That page offers a duel.
 * @param {{player: string, display_name: string, player_kind: string}} row
 */
export function rivalLink({ player, display_name: shown, player_kind: kind }) {
  const name = element("bdi", {}, shown);
  const isRival = (kind === "account" || kind === "guest") && player !== document.body.dataset.player;
  return isRival ? element("a", { href: urls.rivalry(player) }, name) : name;
}
