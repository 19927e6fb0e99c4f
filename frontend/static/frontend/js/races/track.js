/** Draws each racer's progress beside the table, in a fixed order so that a rival is easy to find. */
import { element, find, setText } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { isDone, isPerson } from "./race.js";
import { nameOf, outcome } from "./texts.js";
import { _, ngettext } from "../site/language.js";

/** @param {HTMLElement} track @param {import("./race.js").Race} race */
export function drawTrack(track, race) {
  const order = (/** @type {{seat: number}} */ { seat }) => (seat === race.you ? 0 : seat);
  const standings = race.standings.toSorted((a, b) => order(a) - order(b));
  if (!track.children.length) track.append(...standings.map(lane));
  standings.forEach((standing, index) => {
    const { seat, rank, progress, runs, moves, status, player_kind: kind } = standing;
    const item = /** @type {HTMLElement} */ (track.children[index]);
    const own = seat === race.you;
    const offline = !own && !standing.connected && !isDone(standing);
    const name = own ? _("You") : nameOf(standing, race);
    Object.assign(item.dataset, { series: String(seat - 1), state: offline ? "offline" : status });
    item.classList.toggle("own", own);
    setText(find(".lane-rank", item), status === "waiting" ? "" : rank);
    setText(find(".lane-name", item), own ? name : standing.display_name);
    setText(find(".lane-kind", item), isPerson(standing) ? "" : kind === "bot" ? _("Bot") : _("Ghost"));
    setText(find(".lane-progress", item), `${progress}%`);
    setText(find(".lane-runs", item), `${runs}/${race.runs_to_win}`);
    setText(find(".lane-moves", item), ngettext("{count} move", "{count} moves", moves));
    const remark = offline || isDone(standing) ? outcome(standing) : "";
    setText(find(".lane-remark", item), remark);
    find("progress", item).setAttribute("value", String(progress));
    item.title = `${name}: ${ordinal(rank)}, ${progress}%, ${ngettext("{count} run", "{count} runs", runs)}, ${ngettext("{count} move", "{count} moves", moves)}. ${remark}`;
    setText(find(".visually-hidden", item), item.title);
  });
}

function lane() {
  const part = (/** @type {string} */ name) => element("span", { class: `lane-${name}` });
  return element(
    "li",
    { class: "lane" },
    element("span", { class: "visually-hidden" }),
    element("div", { "aria-hidden": "true" }, ...["rank", "name"].map(part)),
    element("div", { "aria-hidden": "true" }, ...["progress", "kind", "remark", "runs", "moves"].map(part)),
    element("progress", { max: "100", "aria-hidden": "true" }),
  );
}
