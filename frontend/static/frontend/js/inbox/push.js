/** Turns this browser's push notifications on and off. */
import { ApiError, get, post } from "../site/api.js";
import { _ } from "../site/language.js";
import { registerWorker } from "../site/offline.js";
import { sleep } from "../site/timer.js";

/** @typedef {{key: string, endpoint: string | null, topics: string[], reminder_hour: number | null}} PushSettings */

const INSTALL_MS = 30_000;

export const timeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Whether this is an iPhone or an iPad on which the site is not installed. Only they have `standalone` and touch. */
export const needsInstalling = () =>
  isSecureContext && "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;

/** Returns why push cannot work here, or "" if it can. */
export function obstacle() {
  if (!isSecureContext) return _("Browsers allow notifications only over HTTPS, and this site uses plain HTTP.");
  if (needsInstalling())
    return _(
      "On an iPhone or iPad, notifications need the installed app. Press Share, then Add to Home Screen, and open the site from there.",
    );
  if (!("serviceWorker" in navigator && window.PushManager && window.Notification))
    return _("This browser, or this private window, cannot show notifications.");
  if (Notification.permission === "denied")
    return _("Notifications are blocked for this site. Allow them in your browser's settings, and reload.");
  return "";
}

/** Asks the player's permission and subscribes. Call it straight from a press. @returns {Promise<PushSettings>} */
export async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted")
    throw new ApiError(0, "not_allowed", obstacle() || _("Notifications stay off until you allow them."));
  const { key } = await get("me/push/");
  const subscription = await subscribe(key).catch(() => {
    throw new ApiError(0, "no_service", _("Your browser could not reach its notification service. Try again later."));
  });
  return post("me/push/", { ...subscription.toJSON(), time_zone: timeZone() }, "PUT");
}

/** Makes a new subscription, so that the browser's last player and this one never share an address. @param {string} key */
async function subscribe(key) {
  const { pushManager } = await registerWorker();
  // A worker that fails to install is never ready, and subscribing then fails.
  await Promise.race([navigator.serviceWorker.ready, sleep(INSTALL_MS)]);
  await (await pushManager.getSubscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

/** Returns the browser's own subscription, if it has one. */
export async function browsersSubscription() {
  return (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
}

export async function turnOff() {
  await post("me/push/", {}, "DELETE");
  await (await browsersSubscription())?.unsubscribe();
}
