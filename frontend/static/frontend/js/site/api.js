/** Calls to /api/v1/ as the browser's player. */
import { _ } from "./language.js";
import { goTo, leaving } from "./navigation.js";
import { toast } from "./notices.js";
import { sleep } from "./timer.js";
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

/** Logging in, here or at a site on another port of this host, replaces the cookie, so it is read each time. */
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
    });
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

/** With jitter, so that a crowd does not come back as one. @param {string | null | undefined} seconds */
export function pauseFor(seconds) {
  const ms = Math.min(Number(seconds) || 2, 5) * (1000 + 500 * Math.random());
  return sleep(ms);
}

/**
 * Like `request`, but waits and says so while the server asks for that. A read gives up if the database is down.
 * @param {string} method @param {string} path @param {unknown} [body]
 */
async function patiently(method, path, body) {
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
      await pauseFor(response.headers.get("Retry-After"));
    }
  } finally {
    dismiss?.();
  }
}

/** @type {Promise<void> | undefined} */
let becomingGuest;

/** Two calls at once must not make two guests. */
function becomeGuest() {
  becomingGuest ??= patiently("POST", "guests/")
    .then(read)
    .then((guest) => void (document.body.dataset.player = guest.name))
    .finally(() => (becomingGuest = undefined));
  return becomingGuest;
}

/** @param {string} path Relative to /api/v1/, or a list's `next`. @returns {Promise<any>} */
export async function get(path) {
  return read(await patiently("GET", path));
}

/**
 * Write, as a new guest if need be.
 * @param {string} path @param {unknown} [body] @param {string} [method]
 * @returns {Promise<any>}
 */
export async function post(path, body, method = "POST") {
  if (!document.body.dataset.player) await becomeGuest();
  const response = await patiently(method, path, body);
  if (response.status !== 401) return read(response);
  // The login may have ended since the page was loaded.
  await becomeGuest();
  return read(await patiently(method, path, body));
}

/** Ask for a game whose clock waits until its socket sends the cards. @param {string} path @param {unknown} [body] */
export const newGame = (path, body) => post(`${path}?cards=socket`, body);

/**
 * Run a button's work once at a time, with a spinner, and show what went wrong.
 * Work that calls `goTo` or `reload` lasts until the next page arrives, and no other button acts meanwhile.
 * @param {Element} button @param {() => Promise<unknown>} work
 */
export async function whileBusy(button, work) {
  if (button.getAttribute("aria-busy") === "true" || leaving()) return;
  button.setAttribute("aria-busy", "true");
  try {
    await work();
    await leaving();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    toast(error.message, { tone: "bad" });
  } finally {
    button.removeAttribute("aria-busy");
  }
}

/** Ask for a game and go to its table. @param {string} path @param {unknown} [body] */
export async function startGame(path, body) {
  const game = await newGame(path, body);
  goTo(urls.game(game.id));
}
