/** Plays a few quiet sounds, which are synthesised so that there is nothing to download. */
import { preference } from "../site/preferences.js";

/** Each sound's notes: pitch in hertz, start and length in seconds. */
const SOUNDS = {
  move: [[190, 0, 0.06]],
  back: [[140, 0, 0.07]],
  deal: [0, 1, 2, 3, 4, 5].map((card) => [210 + card * 8, card * 0.04, 0.04]),
  refused: [[110, 0, 0.12]],
  ahead: [392, 523].map((pitch, note) => [pitch, note * 0.1, 0.18]),
  overtaken: [392, 330].map((pitch, note) => [pitch, note * 0.1, 0.18]),
  run: [523, 659, 784].map((pitch, note) => [pitch, 0.15 + note * 0.08, 0.3]),
  won: [523, 659, 784, 1047, 1319].map((pitch, note) => [pitch, 0.5 + note * 0.11, 0.6]),
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof SOUNDS} name */
export function sound(name) {
  if (preference("sound") !== "on") return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
  for (const [pitch, delay, length] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.09, start + 0.004);
    volume.gain.exponentialRampToValueAtTime(0.0001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
