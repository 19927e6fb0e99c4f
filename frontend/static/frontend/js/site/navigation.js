/** Leaves the page. On a slow link it stays on screen meanwhile, and its buttons must not act a second time. */
import { serverAnswers } from "./probe.js";
import { sleep } from "./timer.js";

const RETRY_MS = 2000;
/** A browser does not say when the user stops a page from loading, so the buttons come back after this. */
const GIVE_UP_MS = 30_000;

/** @type {Promise<void> | undefined} */
let departure;

/** While the page is being left, returns a promise that resolves if the page is used again after all. */
export const leaving = () => departure;

/** Notes that another page has been asked for. */
export function noteLeaving() {
  departure ??= new Promise((resolve) => {
    const listening = new AbortController();
    const stay = () => {
      clearTimeout(timer);
      listening.abort();
      departure = undefined;
      resolve();
    };
    const timer = setTimeout(stay, GIVE_UP_MS);
    addEventListener("pageshow", ({ persisted }) => persisted && stay(), { signal: listening.signal });
    // Someone who changes a field means to send something else.
    addEventListener("input", stay, { signal: listening.signal });
  });
}

/** @param {string} url @param {{replace?: boolean}} [options] `replace` makes Back skip this page. */
export function goTo(url, { replace = false } = {}) {
  noteLeaving();
  location[replace ? "replace" : "assign"](url);
}

export function reload() {
  noteLeaving();
  location.reload();
}

/** Reloads once the server answers. With no network, the page would be swapped for an error. */
export async function reloadWhenOnline() {
  while (!(await serverAnswers())) await sleep(RETRY_MS);
  reload();
}
