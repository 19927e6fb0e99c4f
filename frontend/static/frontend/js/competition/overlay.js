/** Runs what `competition/game.html` lays over the cards: the countdown, and the warning before a quiet ending. */
import { onState } from "../game/events.js";
import { post } from "../site/api.js";
import { callPlayer, stopCalling } from "../site/attention.js";
import { onAction } from "../site/buttons.js";
import { render } from "../site/dom.js";
import { formatTimeLeft } from "../site/format.js";
import { _ } from "../site/language.js";
import { countDown } from "../site/timer.js";
import { nextEnding } from "./ending.js";

/**
 * Counts down to the deal, and calls a player who is in another tab.
 * @param {string} begun What the page's title says at the start.
 */
export function showCountdown(begun) {
  let stopCounting = () => {};
  let last = "";
  onState(({ id, status, starts_in_ms, seq }) => {
    if (id + status !== last) {
      if (status === "waiting") callPlayer(_("Get ready"), { silent: true });
      else if (status === "playing" && !seq) callPlayer(begun);
      else stopCalling();
    }
    last = id + status;
    stopCounting();
    render("countdown", { running: status === "waiting" });
    if (status !== "waiting") return;
    // The cards come from the server, so the last number stays until they do.
    stopCounting = countDown(starts_in_ms ?? 0, (left) =>
      render("countdown", { seconds: Math.ceil(left / 1000) || 1 }),
    );
  });
}

/**
 * Warns a player that play will end unless somebody moves, and lets them say that they are still there.
 * @template {{id: string} & import("./ending.js").Deadlines | undefined} State
 * @param {import("./live-view.js").LiveView<State>} view
 * @param {(state: NonNullable<State>) => boolean} isPlaying Whether the viewer's own game is under way.
 */
export function warnOfQuiet(view, isPlaying) {
  let wasWarned = false;
  view.onDraw((state, sinceMs) => {
    const warned = state.quiet_ends_in_ms !== null && isPlaying(state);
    const time = formatTimeLeft((nextEnding(state)?.ms ?? 0) - sinceMs);
    render("quiet", { warned, clock: warned && _("Play ends in {time}.", { time }) });
    if (warned && !wasWarned) callPlayer(_("Still here?"));
    if (!warned && wasWarned) stopCalling();
    wasWarned = warned;
  });
  onAction("quiet", () => post(`${view.path}still-here/`));
}
