/** Counts down in each `data-remaining-ms` element, and fetches the page again when one runs out. */
import { findAll, setText } from "./dom.js";
import { formatTime } from "./format.js";
import { serverAnswers } from "./probe.js";
import { countDown } from "./timer.js";

const RETRY_MS = 2000;

/** A device that has just woken may have no network yet, and would swap the page for an error. */
async function reload() {
  if (await serverAnswers()) location.reload();
  else setTimeout(reload, RETRY_MS);
}

for (const timer of findAll("[data-remaining-ms]")) {
  countDown(Number(timer.dataset.remainingMs), (left) => {
    setText(timer, formatTime(left));
    if (!left) reload();
  });
}
