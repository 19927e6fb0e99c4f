/** Calls /api/v1/ as the browser's player. */
import { _ } from "./language.js";
import { goTo, noteVersion } from "./navigation.js";
import { toast } from "./notices.js";
import { oneAtATime, repeat, sleep } from "./timer.js";
import { urls } from "./urls.js";

const PREPARING = _("Deals are being prepared. Your game starts as soon as one is ready.");

export class ApiError extends Error {
  /**
   * @param {number} status 0 when the server was not reached. @param {string} code @param {string} message
   * @param {string} [field] The name of the form's field that is at fault.
   */
  constructor(status, code, message, field) {
    super(message);
    this.status = status;
    this.code = code;
    this.field = field;
  }
}

/** Returns a caught error if it is an `ApiError`, and throws any other again. `.catch(apiError)` ignores a failed request. @param {unknown} error */
export function apiError(error) {
  if (error instanceof ApiError) return error;
  throw error;
}

/** Returns the CSRF token. It reads the cookie each time, since a login on any port of this host replaces it. */
export function csrfToken() {
  const cookie = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
  return cookie?.[1] ?? document.querySelector("meta[name=csrf-token]")?.getAttribute("content") ?? "";
}

/** @param {string} method @param {string} path @param {unknown} [body] @param {RequestInit} [options] */
export async function request(method, path, body, options) {
  try {
    return await fetch(new URL(path, `${location.origin}/api/v1/`), {
      ...options,
      method,
      headers: { Accept: "application/json", "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: method === "GET" ? undefined : JSON.stringify(body ?? {}),
    }).then(noteVersion);
  } catch {
    throw new ApiError(0, "offline", _("The server cannot be reached. Check your connection and try again."));
  }
}

/** @param {Response} response @returns {Promise<any>} */
async function read(response) {
  const body = await response.json().catch(() => null);
  if (response.ok) return body;
  const message =
    body?.message ?? _("The server answered with error {status}. Try again shortly.", { status: response.status });
  throw new ApiError(response.status, body?.code ?? "error", message, body?.field);
}

/**
 * Waits as a `Retry-After` header asks, up to 5 seconds, plus a random extra so that a crowd does not return at once.
 * @param {string | null | undefined} seconds
 */
export function waitToRetry(seconds) {
  const ms = Math.min(Number(seconds) || 2, 5) * (1000 + 500 * Math.random());
  return sleep(ms);
}

/**
 * Makes a request, and repeats it with a notice while the server says to try later. A GET gives up if the database is down.
 * @param {string} method @param {string} path @param {unknown} [body]
 */
async function requestWithRetries(method, path, body) {
  let dismiss;
  try {
    for (;;) {
      const response = await request(method, path, body);
      if (response.status !== 503 || !response.headers.has("Retry-After")) return response;
      const { code } = await response
        .clone()
        .json()
        .catch(() => ({}));
      if (method === "GET" && code !== "busy") return response;
      dismiss ??= toast(code === "no_deal_ready" ? PREPARING : _("The server is busy. Retrying…"), { busy: true });
      await waitToRetry(response.headers.get("Retry-After"));
    }
  } finally {
    dismiss?.();
  }
}

/** @type {Promise<void> | undefined} */
let becomingGuest;

/** Makes the visitor a guest. Calls that overlap share one request, so that they make only one guest. */
function becomeGuest() {
  becomingGuest ??= requestWithRetries("POST", "guests/")
    .then(read)
    .then((guest) => void (document.body.dataset.player = guest.name))
    .finally(() => (becomingGuest = undefined));
  return becomingGuest;
}

/** @param {string} path Relative to /api/v1/, or a list's `next`. @returns {Promise<any>} */
export async function get(path) {
  return read(await requestWithRetries("GET", path));
}

/**
 * Sends a change to the API, and first makes the visitor a guest if need be.
 * @param {string} path @param {unknown} [body] @param {string} [method]
 * @param {{asGuest?: boolean}} [options] Without `asGuest`, a visitor who is not logged in is refused.
 * @returns {Promise<any>}
 */
export async function post(path, body, method = "POST", { asGuest = true } = {}) {
  // An offline page names no player, although one may be logged in.
  if (asGuest && !document.body.dataset.player && !("offline" in document.documentElement.dataset)) await becomeGuest();
  const response = await requestWithRetries(method, path, body);
  if (response.status !== 401 || !asGuest) return read(response);
  // The login may have ended since the page was loaded.
  await becomeGuest();
  return read(await requestWithRetries(method, path, body));
}

/** Asks for a game. Its clock does not start until its socket has sent the cards. @param {string} path @param {unknown} [body] */
export const newGame = (path, body) => post(`${path}?cards=socket`, body);

/**
 * Asks for a game and goes to its table. If a practice game cannot be had for lack of a network, an offline one starts.
 * @param {string} path @param {Record<string, unknown>} [body]
 */
export async function startGame(path, body) {
  try {
    goTo(urls.game((await newGame(path, body)).id));
  } catch (error) {
    if (apiError(error).status || !body?.mode || !navigator.serviceWorker?.controller) throw error;
    goTo(`${urls.offline()}#${body.mode}`);
  }
}

/** Runs `work` now and then every `ms` while the page is in view, one run at a time. It ignores failed requests. @param {number} ms @param {() => Promise<unknown>} work */
export function keepFetching(ms, work) {
  const run = oneAtATime(() => work().catch(apiError));
  repeat(() => {
    if (!document.hidden) run();
    return ms;
  });
}
