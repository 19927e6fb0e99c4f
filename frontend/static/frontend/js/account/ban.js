/** Tells a player who is banned while a page is open. */
import { urls } from "../site/urls.js";

/** A page that was loaded after the ban has told them already. @param {{code?: string}} message From any socket. */
export function leaveIfBanned({ code }) {
  if (code === "banned" && document.body.dataset.player) location.assign(urls.account_inactive());
}
