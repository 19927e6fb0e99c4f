/** Shows the server's game clock, and advances it between messages by the device's clock. */
import { fill, find } from "../site/dom.js";
import { formatTime, formatTimeLeft } from "../site/format.js";
import { now, repeat } from "../site/timer.js";

/** A smaller difference from the server is network jitter. Following it would make the seconds stutter. */
const JITTER_MS = 300;
const URGENT_MS = 30_000;
const SHOW_LIMIT_WITHIN_MS = 3_600_000;

export class Clock {
  #elapsed = find("#clock");
  #remaining = find("#remaining");
  #limit = find("#time-limit");
  #reading = { elapsed: 0, at: 0 };
  /** @type {number | null} The elapsed time at which the game expires. */
  #deadline = null;
  #running = false;
  #stopTicking = () => {};

  /** @param {{elapsed_ms: number, remaining_ms: number | null}} time @param {boolean} running @param {number} latencyMs */
  set({ elapsed_ms, remaining_ms }, running, latencyMs) {
    const elapsed = elapsed_ms + (running ? Math.min(latencyMs / 2, 500) : 0);
    if (!running || !this.#running || Math.abs(elapsed - this.#time()) > JITTER_MS) {
      this.#reading = { elapsed, at: now() };
    }
    this.#running = running;
    this.#deadline = running && remaining_ms != null ? elapsed_ms + remaining_ms : null;
    this.stop();
    this.#stopTicking = repeat(() => this.#draw());
  }

  stop() {
    this.#stopTicking();
  }

  #time() {
    return this.#reading.elapsed + (this.#running ? now() - this.#reading.at : 0);
  }

  #draw() {
    const time = this.#time();
    const left = (this.#deadline ?? Infinity) - time;
    fill(this.#elapsed, formatTime(time));
    this.#limit.hidden = left > SHOW_LIMIT_WITHIN_MS;
    this.#limit.classList.toggle("urgent", left < URGENT_MS);
    if (!this.#limit.hidden) fill(this.#remaining, formatTimeLeft(left));
    return this.#running ? 1005 - (time % 1000) : undefined;
  }
}
