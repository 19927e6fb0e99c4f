/** Gets the attention of a player who may be in another tab, with a chime and a title that stays until they look. */
import { preference } from "./preferences.js";
import { sleep } from "./timer.js";

/** The chime's notes, in hertz. */
const PITCHES = [659, 880];
const NOTE_SECONDS = 0.2;
/** How long to wait for sound. In a browser that forbids it, `resume()` never settles. */
const PATIENCE_MS = 300;

/** @type {AudioContext | undefined} */
let audio;
/** @type {string | undefined} The page's own title, while the call stands in front of it. */
let plainTitle;

export const isPageInView = () => !document.hidden && document.hasFocus();

/**
 * @param {string} text A few words, put in front of the title unless the page is being looked at.
 * @param {{silent?: boolean}} [options]
 * @returns {Promise<void>} Settles after the chime, which leaving the page would cut off.
 */
export async function callPlayer(text, { silent = false } = {}) {
  if (!isPageInView()) {
    plainTitle ??= document.title;
    document.title = `● ${text} · ${plainTitle}`;
  }
  if (!silent) await chime();
}

/** Puts the page's own title back. */
export function stopCalling() {
  if (plainTitle !== undefined) document.title = plainTitle;
  plainTitle = undefined;
}

/** @returns {Promise<AudioContext | undefined>} Nothing where the player or the browser wants silence. */
async function speaker() {
  if (preference("chime") !== "on") return undefined;
  audio ??= new AudioContext();
  await Promise.race([audio.resume(), sleep(PATIENCE_MS)]);
  return audio.state === "running" ? audio : undefined;
}

async function chime() {
  const context = await speaker();
  if (!context) return;
  const [start, seconds] = [context.currentTime, NOTE_SECONDS * (PITCHES.length + 1)];
  const [tone, volume] = [new OscillatorNode(context), new GainNode(context)];
  PITCHES.forEach((pitch, note) => tone.frequency.setValueAtTime(pitch, start + note * NOTE_SECONDS));
  volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.2, start + 0.01);
  volume.gain.linearRampToValueAtTime(0, start + seconds);
  tone.connect(volume).connect(context.destination);
  tone.start(start);
  tone.stop(start + seconds);
  await sleep(1000 * seconds);
}

// Safari lets a page make sound later only if it began to during a click.
addEventListener("click", speaker);
addEventListener("focus", stopCalling);
document.addEventListener("visibilitychange", () => document.hidden || stopCalling());
