/** Shows a finished race's progress chart, and its replays side by side. */
import { Chart } from "../charts/chart.js";
import { Playback } from "../replay/playback.js";
import { recordOf } from "../replay/record.js";
import { Stepper } from "../replay/stepper.js";
import { ApiError, apiError, get } from "../site/api.js";
import { element, fill, find } from "../site/dom.js";
import { ENDINGS } from "../site/format.js";
import { _, ngettext } from "../site/language.js";
import { nameOf } from "./texts.js";

const RETRY_MS = 3000;

/** @param {import("./race.js").Race} race */
export async function showResults(race) {
  /** @type {{position: import("../game/local-game.js").Position, logs: {seat: number, entries: any[]}[]} | ApiError} */
  const games = await get(`races/${race.id}/replay/`).catch(apiError);
  if (games instanceof ApiError) return void setTimeout(() => showResults(race), RETRY_MS);
  const bySeat = race.standings.toSorted((a, b) => a.seat - b.seat);
  const replays = bySeat.map((standing, index) => ({
    standing,
    name: nameOf(standing, race),
    record: recordOf(games.position, games.logs[index].entries),
  }));
  const steppers = replays.toSorted((a, b) => a.standing.rank - b.standing.rank).map(addBoard);
  const chart = new Chart(
    find("#chart"),
    {
      kind: "step",
      label: _("Each player's progress over time"),
      x: { format: "time", title: _("Time"), min: 0 },
      y: { format: "percent", min: 0, max: 100 },
      series: replays.map(({ name, record }) => ({ name, points: progressPoints(record.frames) })),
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

/** @param {import("../replay/record.js").Frame[]} frames @returns {[number, number][]} */
function progressPoints(frames) {
  return frames
    .filter(({ progress }, index) => progress !== frames[index - 1]?.progress || index === frames.length - 1)
    .map(({ atMs, progress }) => [atMs, progress]);
}

/** @param {{standing: import("./race.js").Racer, name: string, record: import("../replay/record.js").GameRecord}} replay */
function addBoard({ standing, name, record }) {
  const [table, figures] = [element("div"), element("span", { class: "muted number" })];
  const player = element("strong", { class: "race-player" }, element("bdi", {}, name));
  const caption = element("figcaption", { class: "cluster spread" }, player, figures);
  find("#replays").append(element("figure", { "data-series": standing.seat - 1 }, caption, table));
  return new Stepper(table, record, {
    controls: false,
    onStep: (_each, { progress, moves, status }) =>
      fill(
        figures,
        [`${progress}%`, ngettext("{count} move", "{count} moves", moves), ENDINGS[status]].filter(Boolean).join(" · "),
      ),
  });
}
