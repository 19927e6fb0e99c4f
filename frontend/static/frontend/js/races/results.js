/** Shows a finished race's progress chart, and its replays side by side. */
import { recordOf } from "../replay/record.js";
import { showSideBySide } from "../replay/side-by-side.js";
import { ApiError, apiError, get } from "../site/api.js";
import { element } from "../site/dom.js";
import { _ } from "../site/language.js";
import { duelFormFor } from "../site/urls.js";
import { nameOf } from "./texts.js";

const RETRY_MS = 3000;

/** @param {import("./race.js").Race} race */
export async function showResults(race) {
  /** @type {{position: import("../game/local-game.js").Position, logs: {seat: number, entries: any[]}[]} | ApiError} */
  const games = await get(`races/${race.id}/replay/`).catch(apiError);
  if (games instanceof ApiError) return void setTimeout(() => showResults(race), RETRY_MS);
  const bySeat = race.standings.toSorted((a, b) => a.seat - b.seat);
  const replays = bySeat.map((standing, index) => ({
    rank: standing.rank,
    series: standing.seat - 1,
    name: nameOf(standing, race),
    record: recordOf(games.position, games.logs[index].entries),
    extra: standing.seat !== race.you && duelLink(standing),
  }));
  showSideBySide(replays.toSorted((a, b) => a.rank - b.rank));
}

/** @param {import("./race.js").Racer} standing */
function duelLink({ player, player_kind: kind }) {
  const href = duelFormFor(player);
  return (kind === "account" || kind === "guest") && element("a", { class: "small", href }, _("Challenge to a duel"));
}
