/** A quiet cue when the lead changes: the leader's lane lights up, with a soft sound and a word for screen readers. */
import { announce } from "../game/narration.js";
import { sound } from "../game/sound.js";
import { findAll } from "../site/dom.js";
import { preference } from "../site/preferences.js";
import { leaderOf, ownStanding } from "./race.js";
import { nameOf } from "./texts.js";
import { _ } from "../site/language.js";

/** In a close race the lead changes with every move. */
const REST_MS = 6000;

let cued = { seat: 0, at: -Infinity };

/** @param {HTMLElement} track @param {import("./race.js").Race} race */
export function followLead(track, race) {
  const leader = leaderOf(race);
  if (!leader || leader.seat === cued.seat || performance.now() - cued.at < REST_MS) return;
  const changed = cued.seat !== 0;
  cued = { seat: leader.seat, at: changed ? performance.now() : -Infinity };
  for (const lane of findAll(".lane", track))
    lane.classList.toggle("leading", lane.dataset.series === String(leader.seat - 1));
  if (!changed || ownStanding(race)?.status !== "playing" || preference("rivals") === "hidden") return;
  const own = leader.seat === race.you;
  sound(own ? "ahead" : "overtaken");
  announce(own ? _("You are in the lead.") : _("{name} is in the lead.", { name: nameOf(leader, race) }));
}
