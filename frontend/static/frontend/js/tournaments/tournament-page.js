/** Runs a tournament's page, from the wait for the start, through each game and break, to the podium. */
import { showCountdown, warnOfQuiet } from "../competition/overlay.js";
import { onState } from "../game/events.js";
import { checkAllSent } from "../game/unsent.js";
import { apiError, get, newGame, post } from "../site/api.js";
import { callPlayer } from "../site/attention.js";
import { find, pageData } from "../site/dom.js";
import { _ } from "../site/language.js";
import { reloadWhenOnline } from "../site/navigation.js";
import { confirmFirst } from "../site/notices.js";
import { urls } from "../site/urls.js";
import { ORGANISER_ACTIONS, OrganiserLog } from "./organiser.js";
import { OwnGames, drawRounds, nextToPlay, timeLeft } from "./own-rounds.js";
import { PlayerScreen } from "./player-screen.js";
import { drawPodium } from "./podium.js";
import { ResultTabs } from "./result-tabs.js";
import { FORMAT_RULES, ownStatus, repeatNote, stillPlaying } from "./texts.js";
import { hasGameToPlay, isFinal, isJoinable, isOver } from "./tournament.js";
import { tournamentView } from "./view.js";
/** @import { OwnGame, Tournament } from "./tournament.js" */

const initial = pageData("tournament-state");
/** @type {boolean} */
const organises = initial.organises;
const hasAccount = "account" in find("#tournament").dataset;
const games = new OwnGames();
if (initial.format === "open") for (const game of initial.games) games.note(game);

/** @type {ReturnType<typeof tournamentView>} */
const view = tournamentView(initial, {
  onChange,
  values,
  actions: {
    ...ORGANISER_ACTIONS,
    join: ({ id }) => post(`tournaments/${id}/join/`).then(() => view.connect()),
    leave,
    attempt: (tournament, { dataset }) => attempt(Number(dataset.round ?? nextToPlay(tournament, games))),
    table: async ({ game }) => game && playerScreen.openGame(game),
    async standings(_tournament, button) {
      button.closest("dialog")?.close();
      checkNoMovesWait();
      playerScreen.closeGame();
    },
  },
});
const results = new ResultTabs(view.state, organises);
const notices = new OrganiserLog(initial.notices, organises);
const playerScreen = new PlayerScreen(() => {
  results.show(view.state, view.state, !playerScreen.showsGame);
  view.draw();
});

/** Throws if the player has unsent moves. Moves are sent only while the game is open, so closing it now would lose them. */
function checkNoMovesWait() {
  const tournament = view.state;
  if (tournament.game && hasGameToPlay(tournament)) checkAllSent(tournament.game);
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
  const game = await newGame(`tournaments/${initial.id}/rounds/${round}/attempt/`);
  games.note({ round, game: game.id, status: game.status, remaining_ms: game.remaining_ms });
  playerScreen.openGame(game);
}

/** Fetches the games that the viewer has started in another tab, or on another device. */
async function fetchNewGames() {
  /** @type {{games: OwnGame[]}} */
  const latest = await get(`tournaments/${initial.id}/`);
  for (const game of latest.games) if (!games.withId(game.game)) games.note(game);
}

/** @param {Tournament} tournament */
function values(tournament) {
  const { phase, part, format, guests, starts_at: startsAt } = tournament;
  const [over, upcoming] = [isOver(tournament), phase === "upcoming"];
  const number = tournament.format === "open" ? (games.withId(playerScreen.game)?.round ?? 1) : tournament.round;
  const final = isFinal(tournament, number);
  const running = tournament.phase === "playing" && tournament.part === "in" ? games.running() : undefined;
  return {
    joinable: isJoinable(tournament) && (guests || hasAccount),
    "needs-account": isJoinable(tournament) && !guests && !hasAccount,
    awaited: part === "in" && upcoming,
    entered: part === "in" && !over,
    "guest-entered": part !== null && part !== "removed" && !hasAccount && phase !== "cancelled",
    away: hasGameToPlay(tournament),
    "can-attempt": nextToPlay(tournament, games),
    scheduled: startsAt && !over && (upcoming || format === "open"),
    repeated: tournament.next && over,
    "has-next": tournament.next,
    "by-points": format !== "knockout",
    together: format !== "open",
    "in-break": phase === "break",
    "under-way": !over && !upcoming,
    over,
    own: view.heard ? ownStatus(tournament, { organises, hasAccount }) : "",
    format: FORMAT_RULES[tournament.format],
    repeats: repeatNote(tournament),
    round: final ? _("The final") : _("Round {number}", { number }),
    "of-rounds": final ? "" : _("of {all}", { all: tournament.last_round }),
    "next-url": urls.tournament(tournament.next ?? tournament.id),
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
function onChange(tournament, before) {
  const { phase, players, format } = tournament;
  find("#tournament").dataset.phase = phase;
  playerScreen.follow(tournament);
  results.show(tournament, before, !playerScreen.showsGame);
  notices.show(tournament.notices);
  drawPodium(find("#podium"), tournament);
  if (format === "open" && tournament.game && !games.withId(tournament.game)) fetchNewGames().catch(apiError);
  document
    .querySelector('[data-action="tournament.start"]')
    ?.setAttribute("aria-disabled", String(players < 2 && format !== "open"));
  if (format === "open" && before?.phase === "upcoming" && phase === "playing" && tournament.part)
    callPlayer(_("It is open"));
  if (phase !== "finished") return;
  const shown = import("./places-chart.js").then(({ showPlaces }) => showPlaces(tournament, Boolean(before)));
  // The site may have been upgraded, or the network down, since this page was loaded.
  if (initial.phase !== "finished") shown.catch(reloadWhenOnline);
}

onState(({ id, status, remaining_ms }) => {
  const own = games.withId(id);
  if (own) games.note({ ...own, status, remaining_ms });
  if (own?.status !== status) view.draw();
});
view.onDraw((tournament) => drawRounds(find("#rounds"), tournament, games));
showCountdown(_("The round is on"));
warnOfQuiet(view, hasGameToPlay);
view.start();
const unfinished = games.running();
if (unfinished) playerScreen.openGame(unfinished.game);
