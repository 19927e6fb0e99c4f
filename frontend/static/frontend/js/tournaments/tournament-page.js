/** A tournament's one page, from waiting through each table and break to the podium. */
import { onFinish } from "../game/events.js";
import { checkAllSent } from "../game/unsent.js";
import { newGame, post } from "../site/api.js";
import { cue } from "../site/cue.js";
import { find, pageData } from "../site/dom.js";
import { onAction } from "../site/live-markup.js";
import { reloadWhenOnline } from "../site/navigation.js";
import { confirmFirst } from "../site/notices.js";
import { urls } from "../site/urls.js";
import { Notices, ORGANISER_ACTIONS } from "./organiser.js";
import { drawRounds, nextToPlay } from "./own-rounds.js";
import { drawPodium } from "./podium.js";
import { Results } from "./results.js";
import { Seat, isWarned } from "./seat.js";
import { FORMAT_RULES, ownStatus, stillPlaying } from "./texts.js";
import { isDueAtTable, isJoinable, isOver } from "./tournament.js";
import { TournamentView } from "./view.js";
import { _ } from "../site/language.js";
/** @import { OwnGame, Tournament } from "./tournament.js" */

const seen = pageData("tournament-state");
/** @type {boolean} */
const organises = seen.organises;
const hasAccount = "account" in find("#tournament").dataset;
/** The viewer's games in an open tournament, in the order in which they were started. @type {OwnGame[]} */
let games = seen.format === "open" ? seen.games : [];

const view = new TournamentView(seen, { onTournament, conditions, texts });
const results = new Results(view.tournament, organises);
const notices = new Notices(seen.notices, organises);
const seat = new Seat(() => {
  results.show(view.tournament, view.tournament, !seat.atTable);
  view.draw();
});

/** @type {typeof ORGANISER_ACTIONS} */
const ACTIONS = {
  ...ORGANISER_ACTIONS,
  join: ({ id }) => post(`tournaments/${id}/join/`).then(() => view.connect()),
  leave,
  attempt: (tournament, { dataset }) => attempt(Number(dataset.round ?? nextToPlay(tournament, games))),
  table: async ({ game }) => game && seat.sit(game),
  async standings() {
    checkNoMovesWait();
    seat.stand();
  },
  "still-here": ({ id }) => post(`tournaments/${id}/still-here/`),
};

/** Moves are sent only while the table is open, and leaving the tournament resigns the game. */
function checkNoMovesWait() {
  const { tournament } = view;
  if (tournament.game && isDueAtTable(tournament)) checkAllSent(tournament.game);
}

/** @param {Tournament} tournament */
async function leave({ id, phase, format }) {
  checkNoMovesWait();
  const text =
    format === "knockout"
      ? _("You are out for good, and any game under way is resigned.")
      : _("Any game under way is resigned. Your results stand, and you can join again.");
  if (
    phase === "upcoming" ||
    (await confirmFirst({ title: _("Leave the tournament?"), text, yes: _("Leave"), no: _("Stay") }))
  ) {
    await post(`tournaments/${id}/leave/`);
  }
}

/** @param {number} round */
async function attempt(round) {
  const game = await newGame(`tournaments/${seen.id}/rounds/${round}/attempt/`);
  games = [...games.filter((own) => own.round !== round), { round, game: game.id, status: game.status }];
  seat.sit(game);
  drawRounds(find("#rounds"), view.tournament, games);
}

/** @param {Tournament} tournament */
function conditions(tournament) {
  const { phase, part, format, guests, starts_at: startsAt } = tournament;
  const [over, upcoming] = [isOver(tournament), phase === "upcoming"];
  return {
    joinable: isJoinable(tournament) && (guests || hasAccount),
    "needs-account": isJoinable(tournament) && !guests && !hasAccount,
    entered: part === "in" && !over,
    "guest-entered": part !== null && part !== "removed" && !hasAccount && phase !== "cancelled",
    away: isDueAtTable(tournament),
    "can-attempt": nextToPlay(tournament, games),
    scheduled: startsAt && !over && (upcoming || format === "open"),
    repeated: tournament.next && over,
    quiet: isWarned(tournament),
    together: format !== "open",
    upcoming,
    "in-break": phase === "break",
    "under-way": !over && !upcoming,
    "not-over": !over,
    begun: !upcoming,
  };
}

/** @param {Tournament} tournament */
function texts(tournament) {
  const open = tournament.format === "open";
  return {
    own: view.heard ? ownStatus(tournament, organises) : "",
    format: FORMAT_RULES[tournament.format],
    round: _("Round {number}", { number: open ? (games.at(-1)?.round ?? 1) : tournament.round }),
    "of-rounds": _("of {all}", { all: tournament.modes.length }),
    playing: stillPlaying(tournament),
    attempt: _("Play round {number}", { number: nextToPlay(tournament, games) }),
  };
}

/** @param {Tournament} tournament @param {Tournament | undefined} before */
function onTournament(tournament, before) {
  const { phase, players, format, next } = tournament;
  find("#tournament").dataset.phase = phase;
  seat.follow(tournament, before);
  results.show(tournament, before, !seat.atTable);
  notices.show(tournament.notices);
  drawPodium(find("#podium"), tournament);
  drawRounds(find("#rounds"), tournament, games);
  find("#next-repeat").setAttribute("href", urls.tournament(next ?? tournament.id));
  document
    .querySelector("[data-tournament-action=start]")
    ?.setAttribute("aria-disabled", String(players < 2 && format !== "open"));
  if (format === "open" && before?.phase === "upcoming" && phase === "playing" && tournament.part) cue(_("It is open"));
  if (phase !== "finished") return;
  const shown = import("./places-chart.js").then(({ showPlaces }) => showPlaces(tournament, Boolean(before)));
  // The site may have been upgraded, or the network down, since this page was loaded.
  if (seen.phase !== "finished") shown.catch(reloadWhenOnline);
}

onFinish(({ id, status }) => {
  games = games.map((own) => (own.game === id ? { ...own, status } : own));
  drawRounds(find("#rounds"), view.tournament, games);
  view.draw();
});
onAction("tournament", (name, button) => ACTIONS[name](view.tournament, button));
view.start();
const unfinished = games.at(-1);
if (unfinished?.status === "playing") seat.sit(unfinished.game);
