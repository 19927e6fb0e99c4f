/** A tournament's one page, from waiting through each table and break to the podium. */
import { onState } from "../game/events.js";
import { checkAllSent } from "../game/unsent.js";
import { ApiError, get, newGame, post } from "../site/api.js";
import { cue } from "../site/cue.js";
import { find, findAll, pageData } from "../site/dom.js";
import { onAction } from "../site/live-markup.js";
import { reloadWhenOnline } from "../site/navigation.js";
import { confirmFirst } from "../site/notices.js";
import { repeat } from "../site/timer.js";
import { urls } from "../site/urls.js";
import { Notices, ORGANISER_ACTIONS } from "./organiser.js";
import { OwnGames, drawRounds, nextToPlay, timeLeft } from "./own-rounds.js";
import { drawPodium } from "./podium.js";
import { Results } from "./results.js";
import { Seat, isWarned } from "./seat.js";
import { FORMAT_RULES, ownStatus, repeatNote, stillPlaying } from "./texts.js";
import { isDueAtTable, isFinal, isJoinable, isOver } from "./tournament.js";
import { TournamentView } from "./view.js";
import { _ } from "../site/language.js";
/** @import { OwnGame, Tournament } from "./tournament.js" */

const TICK_MS = 250;

const seen = pageData("tournament-state");
/** @type {boolean} */
const organises = seen.organises;
const hasAccount = "account" in find("#tournament").dataset;
const games = new OwnGames();
if (seen.format === "open") for (const game of seen.games) games.note(game);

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
  async standings(_tournament, button) {
    button.closest("dialog")?.close();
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
      ? _("You are out for good, and are placed behind everyone who is still in. Any game under way is resigned.")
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
  games.note({ round, game: game.id, status: game.status, remaining_ms: game.remaining_ms });
  seat.sit(game);
}

/** Learns of rounds that the viewer has started in another tab, or on another device. */
async function fetchNewGames() {
  try {
    /** @type {{games: OwnGame[]}} */
    const latest = await get(`tournaments/${seen.id}/`);
    for (const game of latest.games) if (!games.withId(game.game)) games.note(game);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
  }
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
    repeats: repeatNote(tournament),
    "has-next": tournament.next,
    "by-points": format !== "knockout",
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
  const number = tournament.format === "open" ? (games.withId(seat.game)?.round ?? 1) : tournament.round;
  const final = isFinal(tournament, number);
  const running = tournament.phase === "playing" && tournament.part === "in" ? games.running() : undefined;
  return {
    own: view.heard ? ownStatus(tournament, { organises, hasAccount }) : "",
    format: FORMAT_RULES[tournament.format],
    repeats: repeatNote(tournament),
    round: final ? _("The final") : _("Round {number}", { number }),
    "of-rounds": final ? "" : _("of {all}", { all: tournament.last_round }),
    playing: stillPlaying(tournament),
    attempt: _("Play round {number}", { number: nextToPlay(tournament, games) }),
    ...(running && {
      attempt: _("Resume round {number}", { number: running.round }),
      "clock-label": _("Your round {number} ends in", { number: running.round }),
      clock: timeLeft(running),
    }),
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
  for (const link of findAll("[data-next-repeat]")) link.setAttribute("href", urls.tournament(next ?? tournament.id));
  if (format === "open" && tournament.game && !games.withId(tournament.game)) fetchNewGames();
  document
    .querySelector("[data-tournament-action=start]")
    ?.setAttribute("aria-disabled", String(players < 2 && format !== "open"));
  if (format === "open" && before?.phase === "upcoming" && phase === "playing" && tournament.part) cue(_("It is open"));
  if (phase !== "finished") return;
  const shown = import("./places-chart.js").then(({ showPlaces }) => showPlaces(tournament, Boolean(before)));
  // The site may have been upgraded, or the network down, since this page was loaded.
  if (seen.phase !== "finished") shown.catch(reloadWhenOnline);
}

onState(({ id, status, remaining_ms }) => {
  const own = games.withId(id);
  if (own) games.note({ ...own, status, remaining_ms });
  if (own?.status !== status) view.draw();
});
repeat(() => {
  drawRounds(find("#rounds"), view.tournament, games);
  return TICK_MS;
});
onAction("tournament", (name, button) => ACTIONS[name](view.tournament, button));
view.start();
const unfinished = games.running();
if (unfinished) seat.sit(unfinished.game);
