/** Runs the replay page. A `#N` in the address names the log entry to show. */
import { Chart } from "../charts/chart.js";
import { startGame } from "../site/api.js";
import { onPress } from "../site/buttons.js";
import { copyLink } from "../site/copy.js";
import { element, find, findAll, pageData, render } from "../site/dom.js";
import { formatTime } from "../site/format.js";
import { _ } from "../site/language.js";
import { recordOf } from "./record.js";
import { Stepper } from "./stepper.js";

const root = find("#replay");
const playOn = find("#play-on");
const [list] = findAll("#moves");
const record = recordOf(pageData("position"), pageData("log"));
const asked = () => Number(/^#(\d+)$/.exec(location.hash)?.[1] ?? 0);

const rows = record.frames.map(({ words, atMs, moves, counted }) =>
  element("li", {}, element("span", {}, counted ? String(moves) : ""), words, element("span", {}, formatTime(atMs))),
);
list?.append(...rows);
list?.addEventListener("click", ({ target }) => {
  const index = rows.findIndex((row) => row.contains(/** @type {Node} */ (target)));
  if (index >= 0) jump(index);
});

const [chart] = findAll("#progress-chart").map(
  (place) =>
    new Chart(
      place,
      {
        kind: "step",
        label: _("Progress through the game"),
        x: { title: _("Move"), min: 0 },
        y: { format: "percent", min: 0, max: 100 },
        series: [{ name: _("Progress"), points: record.frames.map(({ moves, progress }) => [moves, progress]) }],
      },
      { onPick: (move) => jump(record.frames.findIndex(({ moves }) => moves >= move)) },
    ),
);

const stepper = new Stepper(root, record, {
  index: asked(),
  onStep(index, { moves, score, progress, status }) {
    render("replay", { moves, score, progress: `${progress}%` });
    playOn.ariaDisabled = String(status === "won");
    chart?.cursor(moves);
    list?.querySelector("[aria-current]")?.removeAttribute("aria-current");
    rows[index].ariaCurrent = "step";
    // Not scrollIntoView, which would also move the page away from the board.
    list?.scrollTo({ top: rows[index].offsetTop - list.clientHeight / 2 });
  },
});

/** @param {number} index */
function jump(index) {
  stepper.playback?.pause();
  stepper.go(index);
}

addEventListener("hashchange", () => jump(asked()));

find("#share").addEventListener("click", () => {
  const { index } = stepper;
  const partway = index > 0 && index < record.frames.length - 1;
  if (partway)
    copyLink(`${location.pathname}#${index}`, _("Copied a link to move {moves}.", { moves: stepper.frame.moves }));
  else copyLink(location.pathname);
});

onPress(playOn, () => startGame("games/", { deal_of: root.dataset.game, seq: stepper.index || undefined }));
