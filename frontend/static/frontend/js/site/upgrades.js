/** Reloads a page that was open while the site was upgraded, as soon as nothing can be lost by that. */
import { isServerUp, pendingNavigation, reloadWhenOnline } from "./navigation.js";
import { sleep } from "./timer.js";

const CHECK_MS = 500;
/** A request, a ranked game on the clock, a streak or a rush, and a page that shows a form's answer, such as a new token. */
const UNDER_WAY = [
  '[aria-busy="true"]',
  '#game:not([hidden]) [data-ranked="true"]:is([data-status="waiting"], [data-status="playing"])',
  "#cover[hidden] #start",
  "[data-posted]",
].join();

export function reloadAfterUpgrades() {
  /** @type {Set<HTMLInputElement | HTMLTextAreaElement>} */
  const typedIn = new Set();
  document.addEventListener("input", (event) => {
    if (event instanceof InputEvent) typedIn.add(/** @type {HTMLInputElement} */ (event.target));
  });
  const holdsText = () => [...typedIn].some((field) => field.isConnected && field.value !== field.defaultValue);

  async function reloadWhenSafe() {
    do await sleep(CHECK_MS);
    while (pendingNavigation() || holdsText() || document.querySelector(UNDER_WAY));
    await reloadWhenOnline();
  }

  document.addEventListener("upgraded", reloadWhenSafe, { once: true });
  // An installed app may have slept for weeks. Any answer of the server names its version.
  document.addEventListener("visibilitychange", () => document.hidden || isServerUp());
  addEventListener("online", isServerUp);
}
