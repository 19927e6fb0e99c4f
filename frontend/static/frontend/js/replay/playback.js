/** Runs a replay's controls: buttons, slider, clock and keys. It knows only the times of the steps. */
import { element, fill, svgElement } from "../site/dom.js";
import { formatTime } from "../site/format.js";
import { _, pgettext } from "../site/language.js";
import { indexAt } from "./record.js";

const ICONS = new URL("../../img/icons.svg", import.meta.url).href;
const STEADY = 0;
const STEADY_STEP_MS = 650;
const LEAP = 10;
const SPEEDS = new Map([
  [1, _("Real time")],
  [2, "2×"],
  [4, "4×"],
  [16, "16×"],
  [STEADY, _("Move by move")],
]);

/** @param {string} name */
function icon(name) {
  return svgElement("svg", { class: "icon", "aria-hidden": "true" }, svgElement("use", { href: `${ICONS}#${name}` }));
}

/** @param {string} name @param {string} label @param {() => void} work */
function button(name, label, work) {
  const made = element("button", { type: "button", class: "button quiet", "data-step": name }, icon(name));
  made.title = made.ariaLabel = label;
  made.addEventListener("click", work);
  return made;
}

export class Playback {
  index = 0;
  ms = 0;
  playing = false;
  /** @type {readonly number[]} */
  #times = [0];
  #timed = false;
  #byTime;
  #onSeek;
  #request = 0;
  /** How long the playback has waited since its last step, when it plays at a steady pace. */
  #waited = 0;
  #scrubber = element("input", {
    type: "range",
    min: "0",
    class: "playback-scrubber",
    "aria-label": pgettext("in a replay", "Position"),
  });
  #readout = element("span", { class: "playback-readout number" });
  #speed = element("select", { class: "playback-speed", "aria-label": _("Speed") });
  #back = [
    button("first", _("Start (Home)"), () => this.go(0)),
    button("previous", _("Back (←)"), () => this.step(-1)),
  ];
  #toggle = button("play", _("Play (Space)"), () => this.toggle());
  #forward = [
    button("next", _("Forward (→)"), () => this.step(1)),
    button("last", _("End (End)"), () => this.go(Infinity)),
  ];

  /**
   * @param {HTMLElement} root An empty element.
   * @param {object} options
   * @param {readonly number[]} options.times When each step happened, ascending from 0; all 0 for a plain line.
   * @param {(index: number, ms: number) => void} options.onSeek Called on every change, and each frame while playing.
   * @param {"step" | "time"} [options.scrub] What the scrubber's length stands for.
   */
  constructor(root, { times, onSeek, scrub = "step" }) {
    this.#onSeek = onSeek;
    this.#byTime = scrub === "time";
    this.#toggle.className = "button primary";
    this.#speed.append(...[...SPEEDS].map(([speed, name]) => element("option", { value: speed }, name)));
    const buttons = element("div", { class: "playback-buttons" }, this.#back, this.#toggle, this.#forward);
    root.classList.add("playback");
    root.replaceChildren(this.#scrubber, this.#readout, buttons, this.#speed);
    this.#scrubber.addEventListener("input", () => {
      const value = this.#scrubber.valueAsNumber;
      this.pause();
      if (this.#byTime) this.seek(value);
      else this.go(value);
    });
    document.addEventListener("keydown", (event) => this.#press(event));
    this.load(times);
  }

  get last() {
    return this.#times.length - 1;
  }

  /** Loads other steps and returns to the first, without calling `onSeek`. @param {readonly number[]} times */
  load(times) {
    this.pause();
    this.#times = times;
    this.#timed = times[this.last] > 0;
    this.#speed.hidden = !this.#timed;
    this.#scrubber.max = String(this.#byTime ? times[this.last] : this.last);
    this.index = this.ms = 0;
    this.#draw();
  }

  /** @param {number} index */
  go(index) {
    const step = Math.max(0, Math.min(this.last, index));
    this.#waited = 0;
    this.#move(step, this.#times[step]);
  }

  /** @param {number} ms */
  seek(ms) {
    const time = Math.max(0, Math.min(this.#times[this.last], ms));
    this.#move(indexAt(this.#times, time), time);
  }

  /** Goes forward or back by hand, which stops the playback. @param {number} by */
  step(by) {
    this.pause();
    this.go(this.index + by);
  }

  play() {
    if (this.playing || !this.last) return;
    if (this.index === this.last) this.go(0);
    this.playing = true;
    this.#draw();
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      this.#request = requestAnimationFrame(tick);
      // A hidden tab gets no frames, and should go on from where it was left.
      this.#advance(Math.min(now - before, 1000));
      before = now;
    };
    this.#request = requestAnimationFrame(tick);
  }

  pause() {
    cancelAnimationFrame(this.#request);
    this.playing = false;
    this.#draw();
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** @param {number} elapsed */
  #advance(elapsed) {
    const speed = this.#timed ? Number(this.#speed.value) : STEADY;
    if (speed !== STEADY) return this.seek(this.ms + elapsed * speed);
    this.#waited += elapsed;
    if (this.#waited >= STEADY_STEP_MS) this.go(this.index + 1);
  }

  /** @param {number} index @param {number} ms */
  #move(index, ms) {
    [this.index, this.ms] = [index, ms];
    if (index === this.last) this.pause();
    else this.#draw();
    this.#onSeek(index, ms);
  }

  #draw() {
    const { index, last, playing } = this;
    const clock = `${formatTime(this.ms)} / ${formatTime(this.#times[last])}`;
    this.#scrubber.value = String(this.#byTime ? Math.round(this.ms) : index);
    this.#scrubber.ariaValueText = this.#byTime ? clock : _("Step {index} of {last}", { index, last });
    fill(this.#readout, this.#timed ? clock : `${index} / ${last}`);
    // Not `disabled`, which would drop the focus of someone who steps to the end.
    for (const node of this.#back) node.ariaDisabled = String(index === 0);
    for (const node of this.#forward) node.ariaDisabled = String(index === last);
    const label = playing ? _("Pause (Space)") : _("Play (Space)");
    if (this.#toggle.title === label) return;
    this.#toggle.title = this.#toggle.ariaLabel = label;
    this.#toggle.replaceChildren(icon(playing ? "pause" : "play"));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, target, shiftKey } = event;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof Element && target !== this.#scrubber) {
      if (target.closest("input, select, textarea, dialog")) return;
      if (key === " " && target.closest("button, summary")) return;
    }
    const stride = shiftKey ? LEAP : 1;
    const by = { ArrowLeft: -stride, ArrowRight: stride, Home: -Infinity, End: Infinity }[key];
    if (by) this.step(by);
    else if (key === " ") this.toggle();
    else return;
    event.preventDefault();
  }
}
