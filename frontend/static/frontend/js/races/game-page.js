/** What a race adds to the game page: the countdown, the track, and the standings in the result. */
import { find, setText } from "../site/dom.js";
import { formatTime } from "../site/format.js";
import { onState, refreshGame } from "../game/events.js";
import { toast } from "../site/notices.js";
import { countDown } from "../site/timer.js";
import { isDone, nameOf, ownStanding } from "./race.js";
import { drawStandings } from "./standings.js";
import { drawTrack } from "./track.js";
import { RaceView } from "./view.js";
/** @import { Race } from "./race.js" */

const track = find("#track");
const countdown = find("#countdown");
let stopCounting = () => {};

onState(({ status, starts_in_ms }) => {
  stopCounting();
  countdown.hidden = status !== "waiting";
  if (status !== "waiting") return;
  // The cards come from the server, so the last number stays until they do.
  stopCounting = countDown(starts_in_ms ?? 0, (left) =>
    setText(find("strong", countdown), Math.max(1, Math.ceil(left / 1000))),
  );
});

/** @param {Race} race @param {Race | undefined} before */
function announceWinner(race, before) {
  const own = ownStanding(race);
  const known = new Set(before?.standings.filter(({ status }) => status === "won").map(({ seat }) => seat));
  const winner = race.standings.findLast(({ status, seat }) => status === "won" && !known.has(seat));
  if (!winner || !own || isDone(own)) return;
  const left = formatTime((race.remaining_ms ?? 0) + 999);
  toast(`${nameOf(winner)} finished in ${formatTime(winner.elapsed_ms)}. The race closes in ${left}.`);
}

new RaceView(track.dataset.raceId ?? "", {
  texts: ({ phase }) => ({ page: phase === "finished" ? "Chart and replays" : "Watch the race" }),
  onRace(race, before) {
    drawTrack(track, race);
    drawStandings(find("#standings"), race, { brief: true });
    announceWinner(race, before);
    // The table's clock learns of the closing time at once, and not only at the next move or ping.
    if (before && race.closing && !before.closing) refreshGame();
  },
});
