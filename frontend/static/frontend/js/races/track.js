/** Draws each racer's progress beside the table, in a fixed order so that a rival is easy to find. */
import { element, fill, progressBar } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { _, ngettext } from "../site/language.js";
import { isDone, isPerson } from "./race.js";
import { nameOf, resultText } from "./texts.js";
/** @import { Race, Racer } from "./race.js" */

/** @param {HTMLElement} track @param {Race} race @param {number} leadingSeat Its lane lights up. */
export function drawTrack(track, race, leadingSeat) {
  const order = (/** @type {Racer} */ { seat }) => (seat === race.you ? 0 : seat);
  const standings = race.standings.toSorted((a, b) => order(a) - order(b));
  fill(
    track,
    standings.map((standing) => lane(standing, race, standing.seat === leadingSeat)),
  );
}

/** @param {Racer} standing @param {Race} race @param {boolean} leading */
function lane(standing, race, leading) {
  const { seat, rank, progress, runs, status, player_kind: kind } = standing;
  const own = seat === race.you;
  const offline = !own && !standing.connected && !isDone(standing);
  const name = own ? _("You") : nameOf(standing, race);
  const moves = ngettext("{count} move", "{count} moves", standing.moves);
  const remark = offline || isDone(standing) ? resultText(standing) : "";
  const title = `${name}: ${ordinal(rank)}, ${progress}%, ${ngettext("{count} run", "{count} runs", runs)}, ${moves}. ${remark}`;
  const style = ["lane", offline ? "offline" : status, own && "own", leading && "leading"].filter(Boolean).join(" ");
  /** @param {Record<string, import("../site/dom.js").Content>} parts */
  const line = (parts) =>
    element(
      "div",
      { "aria-hidden": "true" },
      Object.entries(parts).map(([part, text]) => element("span", { class: `lane-${part}` }, text)),
    );
  return element(
    "li",
    { class: style, "data-series": seat - 1, title },
    element("span", { class: "visually-hidden" }, title),
    line({ rank: status !== "waiting" && rank, name: own ? name : standing.display_name }),
    line({
      progress: `${progress}%`,
      kind: !isPerson(standing) && (kind === "bot" ? _("Bot") : _("Ghost")),
      remark,
      runs: `${runs}/${race.runs_to_win}`,
      moves,
    }),
    progressBar(progress),
  );
}
