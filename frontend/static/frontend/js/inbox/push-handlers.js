/** Runs in the service worker: shows each push, and opens its page when it is pressed. */

/** The type check knows only the globals of a page. @type {any} */
const worker = self;

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, text, url } = event.data.json();
  // With the page as its tag, a push that arrives twice shows once, and newer news of a duel replaces older.
  // Without `renotify`, that newer news would come with no sound or banner.
  event.waitUntil(
    worker.registration.showNotification(title, {
      body: text,
      tag: url,
      renotify: true,
      icon: "/favicon.ico",
      data: { url },
    }),
  );
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(showPage(new URL(event.notification.data.url, location.origin).href));
});

/** Goes to a tab that has the page, or opens one. No other tab is taken over, since it may hold a game. @param {string} url */
async function showPage(url) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((/** @type {any} */ tab) => tab.url === url);
  await (open ? open.focus() : worker.clients.openWindow(url));
}
