/** Draws a race's standings, with the columns that suit its phase. */
import { rowButton, standingsTable } from "../competition/standings-table.js";
import { badge, element, fill, progressBar } from "../site/dom.js";
import { formatTime } from "../site/format.js";
import { _ } from "../site/language.js";
import { urls } from "../site/urls.js";
import { isPerson, ownStanding } from "./race.js";
import { ratedLabel, resultText, signed } from "./texts.js";
/** @import { Race, Racer } from "./race.js" */

/** @typedef {import("../competition/standings-table.js").Column<Racer> | false} Column */

/** @param {HTMLElement} root @param {Race} race @param {{brief?: boolean}} [options] `brief` is for the result dialog. */
export function drawStandings(root, race, { brief = false } = {}) {
  const table = standingsTable({
    label: _("Standings"),
    style: "race-standings",
    columns: columnsOf(race, brief),
    rows: race.standings,
    attributesOf: ({ seat }) => ({ "data-series": seat - 1, class: seat === race.you ? "own" : "" }),
  });
  fill(root, table);
}

/** @param {Race} race @param {boolean} brief @returns {Column[]} */
function columnsOf(race, brief) {
  const wins = race.standings.reduce((sum, standing) => sum + standing.tally, 0);
  const isSeries = wins > (race.phase === "finished" ? 1 : 0);
  const hosting = race.standings.length > 1 && race.host === ownStanding(race)?.player;
  /** @type {Column[]} */
  const [rank, player, tally] = [
    { title: "#", cell: ({ rank }) => rank },
    { title: _("Player"), isName: true, cell: (standing) => playerCell(standing, race) },
    isSeries && { title: _("Wins"), style: "number", cell: ({ tally }) => tally },
  ];
  if (brief) return [rank, player, { title: _("Result"), style: "number", cell: briefCell }, tally];
  if (race.phase === "lobby") {
    return [
      player,
      { title: _("Status"), cell: presenceCell },
      tally,
      hosting && { title: _("Remove"), style: "number", cell: (row) => row.seat !== race.you && removeButton(row) },
    ];
  }
  return [
    rank,
    player,
    { title: _("Progress"), style: "race-progress", cell: progressCell },
    { title: _("Runs"), style: "number wide-only", cell: ({ runs }) => `${runs}/${race.runs_to_win}` },
    { title: _("Moves"), style: "number wide-only", cell: ({ moves }) => moves },
    { title: _("Result"), style: "number", cell: resultCell },
    tally,
  ];
}

/** @param {Racer} standing */
const briefCell = (standing) => [resultText(standing), standing.status !== "won" && ` · ${standing.progress}%`];

/** @param {Racer} standing */
const presenceCell = ({ ready, connected }) =>
  ready && connected ? badge(_("Ready"), "good") : badge(connected ? _("Here") : _("Away"));

/** @param {Racer} standing */
const progressCell = ({ progress }) => [progressBar(progress), element("span", {}, `${progress}%`)];

/** @param {Racer} standing */
const removeButton = ({ player, display_name: name }) =>
  rowButton("race.remove", _("Remove"), _("Remove {name}", { name }), { "data-player": player });

/** @param {Racer} standing @param {Race} race */
function playerCell(standing, race) {
  const { player, player_kind: kind, rating, provisional, rating_change: change } = standing;
  const name = element("bdi", { title: player }, standing.display_name);
  const profile = { href: urls.profile(player) };
  const parts = [
    standing.has_profile && kind === "account" && race.phase === "finished" ? element("a", profile, name) : name,
  ];
  if (!isPerson(standing)) parts.push(badge(kind === "bot" ? _("Bot") : _("Ghost")));
  if (race.phase === "lobby" && race.host === player) parts.push(badge(_("Host"), "accent"));
  if (rating !== null && (race.rated || !provisional)) {
    const title = provisional ? _("Provisional rating, from fewer than five races") : _("Rating");
    parts.push(element("span", { class: "race-rating", title }, `${rating}${provisional ? "?" : ""}`));
  }
  if (change !== null) parts.push(badge(signed(change), change < 0 ? "bad" : "good"));
  const cell = [element("span", { class: "race-player" }, parts)];
  if (race.phase === "lobby" && race.rated) {
    cell.push(element("span", { class: `race-rated ${standing.rated ? "good" : ""}` }, ratedLabel(standing)));
  }
  return cell;
}

/** @param {Racer} standing */
function resultCell(standing) {
  if (!standing.game) return resultText(standing);
  const title = _("Replay this game ({time})", { time: formatTime(standing.elapsed_ms) });
  return element("a", { href: urls.replay(standing.game), title }, resultText(standing));
}
