/** Keeps the bell's count up to date while a page stays open. */
import { apiError, request } from "./api.js";
import { _ } from "./language.js";
import { oneAtATime } from "./timer.js";

const EVERY_MS = 60_000;

/** @param {HTMLElement} bell */
export function keepCounting(bell) {
  const count = oneAtATime(async () => {
    if (document.hidden || !bell.offsetParent) return;
    const response = await request("GET", "me/notifications/").catch((error) => void apiError(error));
    /** @type {{results: {read: boolean}[]} | undefined} */
    const inbox = response?.ok ? await response.json().catch(() => undefined) : undefined;
    if (inbox) show(bell, inbox.results.filter(({ read }) => !read).length);
  });
  setInterval(count, EVERY_MS);
  document.addEventListener("visibilitychange", count);
}

/** Draws what `inbox/bell.html` does. @param {HTMLElement} bell @param {number} count */
function show(bell, count) {
  bell.setAttribute("aria-label", count ? _("Inbox, {count} new", { count }) : bell.title);
  bell.querySelector("b")?.remove();
  if (count) bell.appendChild(document.createElement("b")).textContent = count > 9 ? "9+" : String(count);
}
