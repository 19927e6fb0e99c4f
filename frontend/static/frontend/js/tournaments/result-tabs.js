/** Runs the tabs of standings and rounds. They show the leaders that the socket sends, and fetch whole pages when more is wanted. */
import { element, fill, find, render } from "../site/dom.js";
import { modeLabel } from "../site/format.js";
import { _ } from "../site/language.js";
import { overallTable, roundTable } from "./standings.js";
import { orderRule } from "./texts.js";
import { ThrottledFetcher } from "./throttled-fetcher.js";
import { isInRound, isOver } from "./tournament.js";
/** @import { Tournament } from "./tournament.js" */

const OVERALL = 0;
/** A tournament with up to this many players is shown whole, without being asked. */
const SMALL_FIELD = 50;

export class ResultTabs {
  /** The round on show. */
  #tab = OVERALL;
  /** The page of standings on show. Null while only the socket's leaders are shown. @type {number | null} */
  #page = null;
  #latest = new ThrottledFetcher((answer) => this.#drawPage(answer));
  #fetched = false;
  #tournament;
  #organises;

  /** @param {Tournament} tournament @param {boolean} organises */
  constructor(tournament, organises) {
    this.#tournament = tournament;
    this.#organises = organises;
    find("#results").addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("[data-tab], [data-turn]");
      if (!(button instanceof HTMLElement)) return;
      const { tab, turn } = button.dataset;
      if (tab) this.#choose(Number(tab));
      else this.#page = (this.#page ?? 0) + Number(turn);
      this.#latest.open(this.#path());
      this.#draw();
    });
  }

  /** @param {Tournament} tournament @param {Tournament | undefined} before @param {boolean} inView Whether they are in view. */
  show(tournament, before, inView) {
    this.#tournament = tournament;
    const { phase, round, format, players } = tournament;
    if (phase !== before?.phase || round !== before.round) {
      this.#choose(isInRound(tournament) || (phase === "break" && format === "knockout") ? round : OVERALL);
    }
    this.#latest.refresh(inView ? this.#path() : "", before ? players : 0);
    this.#draw();
  }

  /** @param {number} tab */
  #choose(tab) {
    [this.#tab, this.#page, this.#fetched] = [tab, null, false];
  }

  /** Returns the leaders that the socket sent for the tab on show, or null if it sent none. */
  #brief() {
    const { board, leaders, own, around, players } = this.#tournament;
    if (this.#tab === OVERALL) return { leaders, own, around, players, cut: null };
    return board?.number === this.#tab ? board : null;
  }

  #path() {
    const [tournament, brief] = [this.#tournament, this.#brief()];
    const small = brief && brief.players > brief.leaders.length && brief.players <= SMALL_FIELD;
    const detailed = this.#tab === OVERALL && (isOver(tournament) || tournament.format !== "live");
    if (!brief || small || detailed) this.#page ??= 1;
    const round = this.#tab === OVERALL ? "" : `rounds/${this.#tab}/`;
    return this.#page ? `tournaments/${tournament.id}/${round}standings/?page=${this.#page}` : "";
  }

  #draw() {
    const { format, phase, modes, board } = this.#tournament;
    const rounds = format === "open" && phase !== "upcoming" ? modes.length : (board?.number ?? 0);
    const tabs = Array.from({ length: rounds + 1 }, (_each, tab) => {
      const label = tab === OVERALL ? (rounds ? _("Overall") : _("Players")) : _("Round {number}", { number: tab });
      const button = element("button", { type: "button", "data-tab": tab }, label);
      if (tab === this.#tab) button.ariaCurrent = "true";
      return button;
    });
    fill(find("#tabs"), element("div", { class: "tabs" }, tabs));
    const brief = this.#brief();
    if (brief && !this.#fetched)
      this.#drawRows(leadersAndNeighbours(brief), brief.own, brief.cut, brief.players > brief.leaders.length);
  }

  /** @param {{results: any[], own: any, next: string | null, cut?: number | null}} page */
  #drawPage({ results, own, next, cut = null }) {
    this.#fetched = true;
    const around = own && !isListed(own, results) && own.rank >= (results.at(-1)?.rank ?? 0) ? [own] : [];
    this.#drawRows(leadersAndNeighbours({ leaders: results, around }), own, cut, next !== null);
  }

  /** @param {any[]} rows @param {any} own @param {number | null} cut @param {boolean} more */
  #drawRows(rows, own, cut, more) {
    const [tournament, tab] = [this.#tournament, this.#tab];
    const listing = { rows, own, organises: this.#organises && tournament.phase !== "cancelled" };
    const table = tab === OVERALL ? overallTable(tournament, listing) : roundTable(tournament, tab, cut, listing);
    const nobody = tab === OVERALL ? _("Nobody has joined yet.") : _("Nobody has finished this round yet.");
    render("results", {
      table: rows.length ? table : element("p", { class: "empty" }, nobody),
      note: tab !== OVERALL && modeLabel(tournament.modes[tab - 1]),
      rule: rows.length > 0 && tournament.phase !== "upcoming" && orderRule(tournament, tab === OVERALL),
      earlier: (this.#page ?? 1) > 1,
      later: more && (this.#page ? _("Next") : _("Show everyone")),
    });
  }
}

/** @param {{player: string}} row @param {{player: string}[]} rows */
const isListed = (row, rows) => rows.some(({ player }) => player === row.player);

/**
 * Lists the leaders and then the viewer's neighbours, with a null for the gap if they do not meet.
 * @param {{leaders: any[], around: any[]}} brief
 */
function leadersAndNeighbours({ leaders, around }) {
  const rest = around.filter((row) => !isListed(row, leaders));
  const apart = rest.length && rest.length === around.length && rest[0].rank > (leaders.at(-1)?.rank ?? 0) + 1;
  return [...leaders, ...(apart ? [null] : []), ...rest];
}
