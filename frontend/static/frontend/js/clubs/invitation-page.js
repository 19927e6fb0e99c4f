/** Takes someone who has asked to join a club to its page, once an admin has let them in. */
import { ApiError, get } from "../site/api.js";
import { find } from "../site/dom.js";
import { _ } from "../site/language.js";
import { fill } from "../site/render.js";
import { oneAtATime, repeat } from "../site/timer.js";
import { urls } from "../site/urls.js";

const ASK_EVERY_MS = 3000;
const status = find("#waiting");
let answered = false;

const ask = oneAtATime(async () => {
  try {
    /** @type {{results: {id: string, role: string | null}[]}} */
    const { results } = await get("clubs/");
    const club = results.find(({ id }) => id === status.dataset.clubId);
    answered = club?.role !== null;
    if (club?.role) location.replace(urls.club(club.id));
    if (!club) {
      fill(status, _("Your request was turned down."));
      find("#waiting + form").hidden = true;
    }
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
  }
});

repeat(() => {
  if (!document.hidden && !answered) ask();
  return ASK_EVERY_MS;
});
