/** What a race adds to the game page: the countdown, the track, the quiet warning, and the result's place. */
import { post } from "../site/api.js";
import { clearCue, cue } from "../site/cue.js";
import { find, setText } from "../site/dom.js";
import { formatTime } from "../site/format.js";
import { followCountdown } from "../game/countdown.js";
import { onState, refreshGame } from "../game/events.js";
import { confirmFirst, toast } from "../site/notices.js";
import { isDone, ownStanding } from "./race.js";
import { drawStandings } from "./standings.js";
import { nameOf, place, recordedRival } from "./texts.js";
import { drawTrack } from "./track.js";
import { RaceView } from "./view.js";
/** @import { Race } from "./race.js" */

const LEAVING = { title: "Leave the race?", text: "Leaving is resigning, and cannot be taken back.", yes: "Resign" };

const track = find("#track");

const view = new RaceView(track.dataset.raceId ?? "", {
  conditions: (race) => ({ quiet: isWarned(race) }),
  texts: (race) => ({
    page: race.phase === "finished" ? "Chart and replays" : "Watch the race",
    rival: recordedRival(race),
  }),
  actions: {
    leave: async ({ id }) => (await confirmFirst(LEAVING)) && post(`races/${id}/leave/`),
    "still-here": ({ id }) => post(`races/${id}/still-here/`),
  },
  onShutOut() {
    track.hidden = true;
    toast("You are no longer in this race's club. Your game still counts, but you cannot follow the others.");
  },
  onRace(race, before) {
    drawTrack(track, race);
    drawStandings(find("#standings"), race, { brief: true });
    drawHeadline();
    announceWinner(race, before);
    if (isWarned(race) && !isWarned(before)) cue("Still here?");
    if (!isWarned(race) && isWarned(before)) clearCue();
    // The table's clock learns of the closing time at once, and not only at the next move or ping.
    if (before && race.closing && !before.closing) refreshGame();
  },
});

followCountdown("The race is on");
// The table writes a heading of its own for each state, and this one must come after it.
onState(() => queueMicrotask(drawHeadline));

function drawHeadline() {
  setText(find("#result-title"), view.race ? place(view.race) : "Your result");
}

/** @param {Race} [race] */
function isWarned(race) {
  return race !== undefined && race.quiet_ends_in_ms !== null && ownStanding(race)?.status === "playing";
}

/** @param {Race} race @param {Race | undefined} before */
function announceWinner(race, before) {
  const own = ownStanding(race);
  const known = new Set(before?.standings.filter(({ status }) => status === "won").map(({ seat }) => seat));
  const winner = race.standings.findLast(({ status, seat }) => status === "won" && !known.has(seat));
  if (!winner || !own || isDone(own)) return;
  const left = formatTime((race.remaining_ms ?? 0) + 999);
  toast(`${nameOf(winner, race)} finished in ${formatTime(winner.elapsed_ms)}. The race closes in ${left}.`);
}
