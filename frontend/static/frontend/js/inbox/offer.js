/** Offers push beside something that the player is waiting for. After "Not now", it keeps quiet for a month. */
import { onAction } from "../site/buttons.js";
import { render } from "../site/dom.js";
import { _ } from "../site/language.js";
import { toast } from "../site/notices.js";
import { needsInstalling, obstacle, turnOn } from "./push.js";

const DECLINED = "spiderette.push-declined";
const QUIET_MS = 30 * 24 * 3600 * 1000;

function wasDeclined() {
  try {
    return Date.now() - Number(localStorage.getItem(DECLINED)) < QUIET_MS;
  } catch {
    return true; // A browser that stores nothing keeps no service worker either.
  }
}

// Of all obstacles, only this one is the player's to remove. The inbox explains the others.
render("offer", { shown: !wasDeclined() && (!obstacle() || needsInstalling()), obstacle: obstacle() });

onAction("offer", async (name) => {
  if (name === "accept") {
    await turnOn();
    toast(_("Notifications are on. You can choose which ones in your inbox."));
  } else localStorage.setItem(DECLINED, String(Date.now()));
  render("offer", { shown: false });
});
