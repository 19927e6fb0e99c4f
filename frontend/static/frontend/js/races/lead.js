/** Tells the player when the lead changes, with a soft sound and a sentence for screen readers. */
import { announce } from "../game/narration.js";
import { sound } from "../game/sound.js";
import { _ } from "../site/language.js";
import { preference } from "../site/preferences.js";
import { leaderOf, ownStanding } from "./race.js";
import { nameOf } from "./texts.js";

/** The least time between announcements. In a close race the lead changes with every move. */
const REST_MS = 6000;

let announced = { seat: 0, at: -Infinity };

/** Announces a new leader, if it is time to. Returns the seat of the last one announced. @param {import("./race.js").Race} race */
export function followLead(race) {
  const leader = leaderOf(race);
  if (!leader || leader.seat === announced.seat || performance.now() - announced.at < REST_MS) return announced.seat;
  const changed = announced.seat !== 0;
  announced = { seat: leader.seat, at: changed ? performance.now() : -Infinity };
  if (changed && ownStanding(race)?.status === "playing" && preference("rivals") !== "hidden") {
    const own = leader.seat === race.you;
    sound(own ? "ahead" : "overtaken");
    announce(own ? _("You are in the lead.") : _("{name} is in the lead.", { name: nameOf(leader, race) }));
  }
  return leader.seat;
}
