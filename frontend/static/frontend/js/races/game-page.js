/** What a race adds to the game page: the countdown, the track, the quiet warning, and the result's place. */
import { post } from "../site/api.js";
import { clearCue, cue } from "../site/cue.js";
import { find, setText } from "../site/dom.js";
import { formatTime } from "../site/format.js";
import { followCountdown } from "../game/countdown.js";
import { onState, refreshGame } from "../game/events.js";
import { confirmFirst, toast } from "../site/notices.js";
import { preference, setPreference } from "../site/preferences.js";
import { followLead } from "./lead.js";
import { isDone, isRecorded, ownStanding } from "./race.js";
import { drawStandings } from "./standings.js";
import { nameOf, place, recordedRival } from "./texts.js";
import { drawTrack } from "./track.js";
import { RaceView } from "./view.js";
import { _ } from "../site/language.js";
/** @import { Race } from "./race.js" */

const LEAVING = {
  title: _("Leave the race?"),
  text: _("Leaving is resigning, and cannot be taken back."),
  yes: _("Resign"),
};

const track = find("#track");

const view = new RaceView(track.dataset.raceId ?? "", {
  conditions: (race) => ({
    quiet: isWarned(race),
    people: race.standings.filter((each) => !isRecorded(each)).length > 1,
  }),
  texts: (race) => ({
    page: race.phase === "finished" ? _("Chart and replays") : _("Watch the race"),
    rival: recordedRival(race),
    rivals: preference("rivals") === "hidden" ? _("Show rivals") : _("Hide rivals until the end"),
  }),
  actions: {
    leave: async ({ id }) => (await confirmFirst(LEAVING)) && post(`races/${id}/leave/`),
    "still-here": ({ id }) => post(`races/${id}/still-here/`),
    async rivals(_race, button) {
      setPreference("rivals", preference("rivals") === "hidden" ? "shown" : "hidden");
      button.closest("dialog")?.close();
    },
  },
  onShutOut() {
    track.hidden = true;
    toast(_("You are no longer in this race's club. Your game still counts, but you cannot follow the others."));
  },
  onRace(race, before) {
    drawTrack(track, race);
    followLead(track, race);
    drawStandings(find("#standings"), race, { brief: true });
    drawHeadline();
    announceWinner(race, before);
    if (isWarned(race) && !isWarned(before)) cue(_("Still here?"));
    if (!isWarned(race) && isWarned(before)) clearCue();
    // The table's clock learns of the closing time at once, and not only at the next move or ping.
    if (before && race.closing && !before.closing) refreshGame();
  },
});

followCountdown(_("The race is on"));
// The table writes a heading of its own for each state, and this one must come after it.
onState(() => queueMicrotask(drawHeadline));

function drawHeadline() {
  setText(find("#result-title"), view.race ? place(view.race) : _("Your result"));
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
  if (preference("rivals") === "hidden") return void toast(_("The race closes in {left}.", { left }));
  toast(
    _("{name} finished in {time}. The race closes in {left}.", {
      name: nameOf(winner, race),
      time: formatTime(winner.elapsed_ms),
      left,
    }),
  );
}
