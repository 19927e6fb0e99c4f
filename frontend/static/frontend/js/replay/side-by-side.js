/** Shows several games of one deal on one clock: a chart of their progress, and their tables side by side. */
import { Chart } from "../charts/chart.js";
import { element, fill, find } from "../site/dom.js";
import { ENDINGS } from "../site/format.js";
import { _, ngettext } from "../site/language.js";
import { Playback } from "./playback.js";
import { Stepper } from "./stepper.js";

/**
 * @typedef {object} Replay
 * @property {string} name
 * @property {import("./record.js").GameRecord} record
 * @property {number} series Which of the chart's colours it has, from 0.
 * @property {import("../site/dom.js").Child} [extra] Shown after the name.
 */

/** Fills `replay/side_by_side.html`. @param {Replay[]} replays In the order in which their tables are shown. */
export function showSideBySide(replays) {
  const steppers = replays.map(addBoard);
  const chart = new Chart(
    find("#chart"),
    {
      kind: "step",
      label: _("Each player's progress over time"),
      x: { format: "time", title: _("Time"), min: 0 },
      y: { format: "percent", min: 0, max: 100 },
      series: replays
        .toSorted((a, b) => a.series - b.series)
        .map(({ name, record }) => ({ name, points: progressPoints(record.frames) })),
    },
    { onPick: (ms) => playback.seek(ms) },
  );
  const moments = new Set(replays.flatMap(({ record }) => record.frames.map(({ atMs }) => atMs)));
  const playback = new Playback(find("#playback"), {
    times: [...moments].sort((a, b) => a - b),
    scrub: "time",
    onSeek: (_each, ms) => {
      for (const stepper of steppers) stepper.seek(ms);
      chart.cursor(ms);
    },
  });
}

/** @param {import("./record.js").Frame[]} frames @returns {[number, number][]} */
function progressPoints(frames) {
  return frames
    .filter(({ progress }, index) => progress !== frames[index - 1]?.progress || index === frames.length - 1)
    .map(({ atMs, progress }) => [atMs, progress]);
}

/** @param {Replay} replay */
function addBoard({ name, record, series, extra }) {
  const [table, figures] = [element("div"), element("span", { class: "muted number" })];
  const player = element("span", {}, element("strong", {}, element("bdi", {}, name)), " ", extra);
  const caption = element("figcaption", { class: "cluster spread" }, player, figures);
  find("#replays").append(element("figure", { "data-series": series }, caption, table));
  return new Stepper(table, record, {
    controls: false,
    onStep: (_each, { progress, moves, status }) =>
      fill(
        figures,
        [`${progress}%`, ngettext("{count} move", "{count} moves", moves), ENDINGS[status]].filter(Boolean).join(" · "),
      ),
  });
}
