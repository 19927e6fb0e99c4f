/** Shows the seconds until the cards turn up in the page's `#countdown`, and calls a player who is elsewhere. */
import { clearCue, cue } from "../site/cue.js";
import { find, setText } from "../site/dom.js";
import { countDown } from "../site/timer.js";
import { onState } from "./events.js";
import { _ } from "../site/language.js";

/** @param {string} begun The cue for the moment of the start. */
export function followCountdown(begun) {
  const countdown = find("#countdown");
  let stopCounting = () => {};
  let last = "";
  onState(({ id, status, starts_in_ms, seq }) => {
    if (id + status !== last) {
      if (status === "waiting") cue(_("Get ready"), { silent: true });
      else if (status === "playing" && !seq) cue(begun);
      else clearCue();
    }
    last = id + status;
    stopCounting();
    countdown.hidden = status !== "waiting";
    if (status !== "waiting") return;
    // The cards come from the server, so the last number stays until they do.
    stopCounting = countDown(starts_in_ms ?? 0, (left) =>
      setText(find("strong", countdown), Math.max(1, Math.ceil(left / 1000))),
    );
  });
}
