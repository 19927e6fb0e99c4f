/** Takes someone who has asked to join a club to its page, once an admin has let them in. */
import { get, keepFetching } from "../site/api.js";
import { fill, find } from "../site/dom.js";
import { _ } from "../site/language.js";
import { urls } from "../site/urls.js";

const ASK_EVERY_MS = 3000;
const status = find("#waiting");
let answered = false;

keepFetching(ASK_EVERY_MS, async () => {
  if (answered) return;
  /** @type {{results: {id: string, role: string | null}[]}} */
  const { results } = await get("clubs/");
  const club = results.find(({ id }) => id === status.dataset.clubId);
  answered = club?.role !== null;
  if (club?.role) location.replace(urls.club(club.id));
  if (club) return;
  fill(status, _("Your request was turned down."));
  find("#waiting + form").hidden = true;
});
