/** Runs the `data-action="duel.NAME"` buttons of the duels' pages. */
import { post, startGame } from "../site/api.js";
import { onAction } from "../site/buttons.js";
import { find } from "../site/dom.js";
import { _ } from "../site/language.js";
import { goTo, reload } from "../site/navigation.js";
import { confirmFirst } from "../site/notices.js";
import { urls } from "../site/urls.js";

const duelPath = () => `duels/${find("[data-duel-id]").dataset.duelId}/`;

/** @type {Record<string, (handle: string) => Promise<unknown>>} */
const ACTIONS = {
  play: () => startGame(`${duelPath()}attempt/`),
  decline: () => post(`${duelPath()}decline/`).then(reload),
  rematch: () => post(`${duelPath()}rematch/`).then(({ id }) => goTo(urls.duel(id))),
  async block(player) {
    const text = _("You get no more challenges from them, and are never paired with them. They are not told.");
    if (!(await confirmFirst({ title: _("Block {name}?", { name: player }), text, yes: _("Block") }))) return;
    await post("me/blocks/", { player });
    goTo(urls.duels());
  },
  unblock: (player) => post(`me/blocks/${encodeURIComponent(player)}/`, {}, "DELETE").then(reload),
};

onAction("duel", (name, button) => ACTIONS[name](button.dataset.handle ?? ""));
