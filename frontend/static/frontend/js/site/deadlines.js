/** Counts down in each `data-remaining-ms` element, and fetches the page again when one runs out. */
import { findAll, setText } from "./dom.js";
import { formatTime } from "./format.js";
import { reloadWhenOnline } from "./navigation.js";
import { countDown } from "./timer.js";

for (const timer of findAll("[data-remaining-ms]")) {
  countDown(Number(timer.dataset.remainingMs), (left) => {
    setText(timer, formatTime(left));
    if (!left) reloadWhenOnline();
  });
}
