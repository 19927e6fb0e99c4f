/** Runs the organiser's buttons, and lists what the organiser has done. */
import { post } from "../site/api.js";
import { element, fill, find } from "../site/dom.js";
import { formatMoment } from "../site/format.js";
import { _ } from "../site/language.js";
import { confirmFirst, toast } from "../site/notices.js";
import { noticeText } from "./texts.js";
import { isOver } from "./tournament.js";
/** @import { Notice, Tournament } from "./tournament.js" */

/** @param {string} text @param {Tournament} tournament */
function withKnockoutWarning(text, tournament) {
  if (tournament.format !== "knockout" || tournament.phase === "upcoming" || isOver(tournament)) return text;
  return `${text} ${_("If this leaves only one player in the knockout, that player wins it.")}`;
}

/** @type {Record<string, (tournament: Tournament, button: HTMLElement) => Promise<unknown>>} */
export const ORGANISER_ACTIONS = {
  async start({ id, starts_at: startsAt, repeat }) {
    if (startsAt) {
      const planned = _("It is planned for {when}. Players who expect it then may miss it.", {
        when: formatMoment(startsAt),
      });
      const text = repeat ? `${planned} ${_("Its later repeats keep their times.")}` : planned;
      if (!(await confirmFirst({ title: _("Start the tournament early?"), text, yes: _("Start now") }))) return;
    }
    await post(`tournaments/${id}/start/`);
  },
  extend: ({ id }) => post(`tournaments/${id}/extend-break/`, { seconds: 60 }),
  async remove(tournament, { dataset: { player, name } }) {
    const { id } = tournament;
    const effect = _("Their results stop counting, and any game under way is resigned. You can let them back in.");
    const text = withKnockoutWarning(effect, tournament);
    if (await confirmFirst({ title: _("Remove {player}?", { player: name }), text, yes: _("Remove") }))
      await post(`tournaments/${id}/remove/`, { player });
  },
  readmit: ({ id }, { dataset: { player } }) => post(`tournaments/${id}/remove/`, { player, removed: false }),
  async void(tournament, { dataset: { player, name, round } }) {
    const { id } = tournament;
    const effect = _("It counts as a missed round, and everyone is told. You can restore it.");
    const text = withKnockoutWarning(effect, tournament);
    if (await confirmFirst({ title: _("Void the result of {player}?", { player: name }), text, yes: _("Void") }))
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

export class OrganiserLog {
  /** The notices, with the latest first. */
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
    // The start needs no toast, since the countdown shows it.
    if (fresh.length && fresh[0].kind !== "started") toast(noticeText(fresh[0]));
    const items = this.#all.map((notice) => element("li", {}, noticeText(notice), " ", this.#undoButton(notice)));
    find("#notices").hidden = !items.length;
    fill(find("#notice-list"), element("ul", { class: "tournament-notices" }, items));
  }

  /** @param {Notice} notice */
  #undoButton(notice) {
    const { player } = notice;
    const last = this.#all.find((each) => each.player === player && ["removed", "readmitted"].includes(each.kind));
    if (!this.#organises || !player || notice !== last || notice.kind !== "removed") return "";
    const wiring = { "data-action": "tournament.readmit", "data-player": player };
    return element("button", { class: "button small", type: "button", ...wiring }, _("Let them back in"));
  }
}
