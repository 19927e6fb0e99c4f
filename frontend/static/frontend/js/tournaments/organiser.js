/** What the organiser's buttons do, and the list of what they have done. */
import { post } from "../site/api.js";
import { element, find } from "../site/dom.js";
import { redraw } from "../site/live-markup.js";
import { confirmFirst, toast } from "../site/notices.js";
import { noticeText } from "./texts.js";
import { _ } from "../site/language.js";
/** @import { Notice, Tournament } from "./tournament.js" */

/** @type {Record<string, (tournament: Tournament, button: HTMLElement) => Promise<unknown>>} */
export const ORGANISER_ACTIONS = {
  start: ({ id }) => post(`tournaments/${id}/start/`),
  extend: ({ id }) => post(`tournaments/${id}/extend-break/`, { seconds: 60 }),
  async remove({ id }, { dataset: { player } }) {
    const text = _("Their results stop counting, and any game under way is resigned. You can let them back in.");
    if (await confirmFirst({ title: _("Remove {player}?", { player }), text, yes: _("Remove") }))
      await post(`tournaments/${id}/remove/`, { player });
  },
  readmit: ({ id }, { dataset: { player } }) => post(`tournaments/${id}/remove/`, { player, removed: false }),
  async void({ id }, { dataset: { player, round } }) {
    const text = _("It counts as a missed round, and everyone is told. You can restore it.");
    if (await confirmFirst({ title: _("Void the result of {player}?", { player }), text, yes: _("Void") }))
      await post(`tournaments/${id}/void/`, { player, round });
  },
  restore: ({ id }, { dataset: { player, round } }) =>
    post(`tournaments/${id}/void/`, { player, round, voided: false }),
  async end({ id }) {
    const text = _("Games under way are placed as they stand, and the standings become final.");
    if (await confirmFirst({ title: _("End the tournament now?"), text, yes: _("End it"), no: _("Go on") }))
      await post(`tournaments/${id}/end/`);
  },
  async cancel({ id, repeat, phase }) {
    const text =
      repeat && phase === "upcoming"
        ? _("It will not be held, and neither will its repeats.")
        : _("Nobody wins, and it cannot be resumed.");
    if (await confirmFirst({ title: _("Cancel the tournament?"), text, yes: _("Cancel it"), no: _("Keep it") }))
      await post(`tournaments/${id}/cancel/`);
  },
};

export class Notices {
  /** The latest first. */
  #all;
  #organises;

  /** @param {Notice[]} known @param {boolean} organises */
  constructor(known, organises) {
    this.#all = known;
    this.#organises = organises;
  }

  /** @param {Notice[]} latest */
  show(latest) {
    const fresh = latest.filter(({ id }) => id > (this.#all[0]?.id ?? 0));
    this.#all = [...fresh, ...this.#all];
    // The countdown says so itself.
    if (fresh.length && fresh[0].kind !== "started") toast(noticeText(fresh[0]));
    const items = this.#all.map((notice) => element("li", {}, noticeText(notice), " ", this.#undoButton(notice)));
    find("#notices").hidden = !items.length;
    redraw(find("#notice-list"), element("ul", { class: "tournament-notices" }, ...items));
  }

  /** @param {Notice} notice */
  #undoButton(notice) {
    const { player } = notice;
    const last = this.#all.find((each) => each.player === player && ["removed", "readmitted"].includes(each.kind));
    if (!this.#organises || !player || notice !== last || notice.kind !== "removed") return "";
    const wiring = { "data-tournament-action": "readmit", "data-player": player };
    return element("button", { class: "button small", type: "button", ...wiring }, _("Let them back in"));
  }
}
