/**
 * The service worker. It keeps the two offline pages with their files, and shows them when the server cannot be reached.
 *
 * It stores no other page and no answer of the API, so it holds nothing private. Every page is asked of the server first,
 * so an older release never runs in the place of a newer one.
 */
import "../inbox/push-handlers.js";

/** @type {any} The project's types describe a window, and not a service worker. */
const worker = self;
/** @type {{version: string, language: string, pages: string[], files: string[], debug: boolean}} From /sw.js. The first page stands in for any. */
const { version, language, pages, files, debug } = worker.setup;

const CACHE = `offline-${version}`;
/** A page that takes longer than this may be slow, or the network may be dead without saying so. */
const PATIENCE_MS = 3000;
/** What a proxy answers while the site behind it is down. */
const SERVER_DOWN = [502, 504];

async function keepEverything() {
  const cache = await caches.open(CACHE);
  await cache.addAll(files);
  for (const path of pages) {
    const response = await fetch(`${path}?language=${language}`);
    // The site may have been upgraded since the files were listed.
    if (response.headers.get("offline-version") !== version) throw new Error(`${path} is of another version.`);
    await cache.put(path, response);
  }
}

async function takeCharge() {
  for (const name of await caches.keys()) if (name.startsWith("offline-") && name !== CACHE) await caches.delete(name);
  await worker.registration.navigationPreload?.enable();
  await worker.clients.claim();
}

/** @param {string} path */
const kept = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });

/** Rejects if the answer is late and the server does not answer a probe either. @param {Promise<Response>} answer */
function unlessNetworkIsDead(answer) {
  return new Promise((resolve, reject) => {
    const probe = () => fetch("/healthz", { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(reject);
    const timer = setTimeout(probe, PATIENCE_MS);
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** @param {{request: Request, preloadResponse?: Promise<Response | undefined>}} event @param {string} path */
async function pageFor({ request, preloadResponse }, path) {
  const answer = Promise.resolve(preloadResponse).then((preloaded) => preloaded ?? fetch(request));
  const response = await unlessNetworkIsDead(answer).catch(() => undefined);
  if (response && !SERVER_DOWN.includes(response.status)) return response;
  return (await kept(pages.includes(path) ? path : pages[0])) ?? answer;
}

/** A file's address changes with its content, except while the site is being debugged. @param {Request} request @param {string} path */
async function fileFor(request, path) {
  return debug ? fetch(request).catch(() => kept(path)) : ((await kept(path)) ?? fetch(request));
}

worker.addEventListener("install", (/** @type {any} */ event) =>
  event.waitUntil(keepEverything().then(() => worker.skipWaiting())),
);
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(takeCharge()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(pageFor(event, pathname));
  else if (files.includes(pathname)) event.respondWith(fileFor(request, pathname));
});
