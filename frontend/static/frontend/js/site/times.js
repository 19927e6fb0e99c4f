/** Updates the times that a template has written. */
import { fill, findAll } from "./dom.js";
import { formatMoment, formatSpanLeft, formatTime } from "./format.js";
import { reloadWhenOnline } from "./navigation.js";
import { countDown } from "./timer.js";

/** Shows each `time[data-local]` in the reader's own zone. */
export function showLocalTimes() {
  for (const time of findAll("time[data-local]")) {
    fill(time, formatMoment(time.getAttribute("datetime") ?? "", time.dataset.local));
  }
}

/** Counts down in each `data-left-ms` and `data-remaining-ms` element. The second kind loads the page again at zero. */
export function countDownDeadlines() {
  for (const span of findAll("[data-left-ms]")) {
    countDown(Number(span.dataset.leftMs), (left) => fill(span, formatSpanLeft(left)));
  }
  for (const timer of findAll("[data-remaining-ms]")) {
    countDown(Number(timer.dataset.remainingMs), (left) => {
      fill(timer, formatTime(left));
      if (!left) reloadWhenOnline();
    });
  }
}
