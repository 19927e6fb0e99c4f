/** Draws a race's standings. Only cells that changed are redrawn, so focus and bars stay put. */
import { badge, element } from "../site/dom.js";
import { formatTime } from "../site/format.js";
import { redraw } from "../site/live-markup.js";
import { urls } from "../site/urls.js";
import { isPerson, ownStanding } from "./race.js";
import { outcome, ratedLabel, signed } from "./texts.js";
import { _ } from "../site/language.js";
/** @import { Race, Standing } from "./race.js" */

/** @typedef {{title: string, style?: string, cell: (standing: Standing, race: Race) => (Node | string)[]}} Column */

/** @satisfies {Record<string, Column>} */
const COLUMNS = {
  rank: { title: "#", cell: ({ rank }) => [String(rank)] },
  player: { title: _("Player"), cell: playerCell },
  presence: {
    title: _("Status"),
    cell: ({ ready, connected }) => [
      ready && connected ? badge(_("Ready"), "good") : badge(connected ? _("Here") : _("Away")),
    ],
  },
  progress: {
    title: _("Progress"),
    style: "race-progress",
    cell: ({ progress }) => [
      element("progress", { max: "100", value: String(progress), "aria-hidden": "true" }),
      element("span", {}, `${progress}%`),
    ],
  },
  runs: { title: _("Runs"), style: "number wide-only", cell: ({ runs }, race) => [`${runs}/${race.runs_to_win}`] },
  moves: { title: _("Moves"), style: "number wide-only", cell: ({ moves }) => [String(moves)] },
  outcome: { title: _("Result"), style: "number", cell: outcomeCell },
  brief: {
    title: _("Result"),
    style: "number",
    cell: (standing) => [outcome(standing), standing.status === "won" ? "" : ` · ${standing.progress}%`],
  },
  tally: { title: _("Wins"), style: "number", cell: ({ tally }) => [String(tally)] },
  remove: {
    title: _("Remove"),
    style: "number",
    cell: ({ seat, player, display_name: name }, { you }) => {
      const wiring = { "data-race-action": "remove", "data-name": player, "aria-label": _("Remove {name}", { name }) };
      return seat === you ? [] : [element("button", { class: "button quiet small", ...wiring }, _("Remove"))];
    },
  },
};

/** @param {Standing} standing @param {Race} race */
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
    const title = provisional ? _("Provisional rating") : _("Rating");
    parts.push(element("span", { class: "race-rating", title }, `${rating}${provisional ? "?" : ""}`));
  }
  if (change !== null) parts.push(badge(signed(change), change < 0 ? "bad" : "good"));
  const cell = [element("span", { class: "race-player" }, ...parts)];
  if (race.phase === "lobby" && race.rated) {
    cell.push(element("span", { class: `race-rated ${standing.rated ? "good" : ""}` }, ratedLabel(standing)));
  }
  return cell;
}

/** @param {Standing} standing */
function outcomeCell(standing) {
  if (!standing.game) return [outcome(standing)];
  const title = _("Replay this game ({time})", { time: formatTime(standing.elapsed_ms) });
  return [element("a", { href: urls.replay(standing.game), title }, outcome(standing))];
}

/** @param {Race} race @param {boolean} brief @returns {Column[]} */
function columnsFor(race, brief) {
  const { rank, player, presence, progress, runs, moves, tally, remove } = COLUMNS;
  const wins = race.standings.reduce((sum, standing) => sum + standing.tally, 0);
  const series = wins > (race.phase === "finished" ? 1 : 0) ? [tally] : [];
  if (brief) return [rank, player, COLUMNS.brief, ...series];
  if (race.phase !== "lobby") return [rank, player, progress, runs, moves, COLUMNS.outcome, ...series];
  const hosting = race.standings.length > 1 && race.host === ownStanding(race)?.player;
  return [player, presence, ...series, ...(hosting ? [remove] : [])];
}

/** @param {HTMLElement} root @param {Race} race @param {{brief?: boolean}} [options] */
export function drawStandings(root, race, { brief = false } = {}) {
  const columns = columnsFor(race, brief);
  const head = columns.map(({ title, style = "" }) => element("th", { scope: "col", class: style }, title));
  const rows = race.standings.map((standing) =>
    element(
      "tr",
      { "data-series": String(standing.seat - 1), class: standing.seat === race.you ? "own" : "" },
      ...columns.map((column) => {
        const cell = element(column === COLUMNS.player ? "th" : "td", { class: column.style ?? "" });
        cell.append(...column.cell(standing, race));
        return cell;
      }),
    ),
  );
  const parts = [element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...rows)];
  const table = element("table", { class: "table race-standings", "aria-label": _("Standings") }, ...parts);
  redraw(root, table);
}
