/** Calls to /api/v1/ as the browser's player. */
import { toast } from "./notices.js";
import { urls } from "./urls.js";
import { _ } from "./language.js";

const PREPARING = _("Deals are being prepared. Your game starts as soon as one is ready.");

export class ApiError extends Error {
  /** @param {number} status 0 when the server was not reached. @param {string} code @param {string} message */
  constructor(status, code, message) {
    super(message);
    this.status = status;
    this.code = code;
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
  throw new ApiError(response.status, body?.code ?? "error", message);
}

/** @type {Promise<void> | undefined} */
let becomingGuest;

/** Two calls at once must not make two guests. */
function becomeGuest() {
  becomingGuest ??= request("POST", "guests/")
    .then(read)
    .then((guest) => void (document.body.dataset.player = guest.name))
    .finally(() => (becomingGuest = undefined));
  return becomingGuest;
}

/** @param {string} path Relative to /api/v1/, or a list's `next`. @returns {Promise<any>} */
export async function get(path) {
  return read(await request("GET", path));
}

/**
 * Write, as a new guest if need be, and wait while no deal is ready.
 * @param {string} path @param {unknown} [body] @param {string} [method]
 * @returns {Promise<any>}
 */
export async function post(path, body, method = "POST") {
  if (!document.body.dataset.player) await becomeGuest();
  let response = await request(method, path, body);
  // The login may have ended since the page was loaded.
  if (response.status === 401) {
    await becomeGuest();
    response = await request(method, path, body);
  }
  let dismiss;
  try {
    while (response.status === 503 && response.headers.has("Retry-After")) {
      const { code } = await response.json().catch(() => ({}));
      dismiss ??= toast(code === "no_deal_ready" ? PREPARING : _("The server is busy. Retrying…"), { busy: true });
      const seconds = Math.min(Number(response.headers.get("Retry-After")) || 2, 5);
      await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
      response = await request(method, path, body);
    }
  } finally {
    dismiss?.();
  }
  return read(response);
}

/**
 * Run a button's work once at a time, with a spinner, and show what went wrong.
 * @param {Element} button @param {() => Promise<unknown>} work
 */
export async function whileBusy(button, work) {
  if (button.getAttribute("aria-busy") === "true") return;
  button.setAttribute("aria-busy", "true");
  try {
    await work();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    toast(error.message, { tone: "bad" });
  } finally {
    button.removeAttribute("aria-busy");
  }
}

/** Ask for a game and go to its table. @param {string} path @param {unknown} [body] */
export async function startGame(path, body) {
  const game = await post(path, body);
  location.assign(urls.game(game.id));
}
