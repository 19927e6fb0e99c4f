/** Runs the projector view: how to join, the clock, moving standings, the winner's game in a break, and the podium. */
import { callPlayer } from "../site/attention.js";
import { element, fill, find, findAll, pageData } from "../site/dom.js";
import { _, ngettext, pgettext } from "../site/language.js";
import { drawPodium } from "./podium.js";
import { nameOf, resultText } from "./texts.js";
import { ThrottledFetcher } from "./throttled-fetcher.js";
import { isFinal, isInRound, takesPlayers } from "./tournament.js";
import { tournamentView } from "./view.js";
import { replayWinner } from "./winner-replay.js";
/** @import { RoundStandings, Standing, Tournament } from "./tournament.js" */

const PAGE_SIZE = 50;
/** The room that the cut's line takes, in rows of the ladder. */
const CUT_LINE_HEIGHT = 0.5;

/** Shows who joined last, so that each sees their own name come up. */
const arrivals = new ThrottledFetcher((/** @type {{results: Standing[]}} */ { results }) => {
  itemsByPlayer(find("#names"), results, () => element("li")).forEach((item, at) => fill(item, nameOf(results[at])));
});

/**
 * Returns a list item for each row. A player keeps their item, so that CSS can slide it to its new place.
 * @param {HTMLElement} list @param {{player: string}[]} rows @param {() => HTMLElement} make
 */
function itemsByPlayer(list, rows, make) {
  const shown = new Map(findAll("li", list).map((item) => [item.dataset.player, item]));
  const items = rows.map(({ player }) => {
    const item = shown.get(player) ?? list.appendChild(make());
    item.dataset.player = player;
    return item;
  });
  for (const item of shown.values()) if (!items.includes(item)) item.remove();
  return items;
}

/**
 * Returns the leaders. If the cut lies below them, it returns the first few, and then the rows on both sides of the cut.
 * @param {RoundStandings} board
 */
function rowsWithCut({ leaders, at_cut: atCut }) {
  const further = atCut.some((row) => !leaders.some(({ player }) => player === row.player));
  return further ? [...leaders.slice(0, leaders.length - atCut.length), ...atCut] : leaders;
}

/** @param {Tournament} tournament */
function ladderRows(tournament) {
  const { board, leaders, format, phase } = tournament;
  if (board && (isInRound(tournament) || (phase === "break" && format === "knockout"))) {
    const cut = isFinal(tournament, board.number) ? null : board.cut;
    return (cut === null ? board.leaders : rowsWithCut(board)).map((row) => ({
      ...row,
      place: row.missed ? "" : row.rank,
      figure: row.withdrawn ? pgettext("has withdrawn", "Left") : resultText(row),
      filled: row.progress,
      out: cut !== null && row.rank > cut,
    }));
  }
  return leaders.map((row) => ({
    ...row,
    place: row.points || row.reached ? row.rank : "",
    figure: row.reached ? _("Round {number}", { number: row.reached }) : row.points,
    filled: format === "knockout" ? 0 : (100 * row.points) / (leaders[0].points || 1),
    out: false,
  }));
}

/** @param {Tournament} tournament */
function drawLadder(tournament) {
  const rows = ladderRows(tournament);
  const make = () => element("li", {}, element("span"), element("bdi"), element("span"));
  const firstOut = rows.findIndex(({ out }) => out);
  const line = find("#cut");
  line.hidden = firstOut < 0;
  line.style.setProperty("--at", String(firstOut));
  itemsByPlayer(find("#ladder"), rows, make).forEach((item, at) => {
    const { place, figure, filled, out } = rows[at];
    [place, nameOf(rows[at]), figure].forEach((text, part) => fill(item.children[part], text));
    item.classList.toggle("out", out);
    item.style.setProperty("--at", String(out ? at + CUT_LINE_HEIGHT : at));
    item.style.setProperty("--filled", `${filled}%`);
  });
}

/** @param {Tournament} tournament */
function fieldTitle(tournament) {
  const { phase, players, board } = tournament;
  if (!players) return _("Nobody has joined yet");
  if (phase === "upcoming") return ngettext("{count} player", "{count} players", players);
  if (board && isInRound(tournament)) {
    const playing = _("{playing} of {players} still playing", { playing: board.playing, players: board.players });
    const through = isFinal(tournament, board.number) ? null : board.places;
    return through ? `${playing} · ${_("The top {through} go on", { through })}` : playing;
  }
  if (board && phase === "break" && board.cut !== null)
    return _("Round {number}: places 1 to {cut} go on", { number: board.number, cut: board.cut });
  return phase === "finished"
    ? _("Final standings of {players}", { players })
    : _("Standings of {players}", { players });
}

tournamentView(pageData("tournament-state"), {
  onChange(tournament, before) {
    const { id, phase, players } = tournament;
    const lastPage = Math.max(1, Math.ceil(players / PAGE_SIZE));
    arrivals.refresh(phase === "upcoming" ? `tournaments/${id}/standings/?page=${lastPage}` : "", 0);
    drawLadder(tournament);
    drawPodium(find("#podium"), tournament);
    replayWinner(find("#winner"), tournament);
    if (before?.phase === "countdown" && phase === "playing") callPlayer(_("The round is on"));
  },
  values(tournament) {
    const large = tournament.phase === "upcoming" || tournament.format === "open";
    const joining = takesPlayers(tournament);
    return { field: fieldTitle(tournament), joining: joining && large, "joining-late": joining && !large };
  },
}).start();
