/** Shows when the connection is down, and how many moves are waiting to be sent. */
import { find, setText } from "../site/dom.js";
import { plural } from "../site/format.js";

/** A reconnection quicker than this is not worth an interruption. */
const GRACE_MS = 600;
const LOGGED_OUT = 4401;

export class ConnectionNotice {
  #notice = find("#connection");
  #table = find("#table");
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {import("../site/socket.js").ConnectionStatus | "stalled"} status @param {number} [code] */
  report(status, code) {
    const notice = this.#notice;
    this.#table.dataset.connection = notice.dataset.status = status;
    clearTimeout(this.#timer);
    if (status === "open") {
      notice.hidden = true;
      return;
    }
    const ended = code === LOGGED_OUT ? "You have been logged out." : "This game is no longer open to you.";
    const retrying = status === "stalled" ? "The server is busy. Retrying…" : "Connection lost. Reconnecting…";
    this.#timer = setTimeout(() => {
      notice.hidden = false;
      setText(find("[data-connection-text]", notice), status === "ended" ? ended : retrying);
    }, GRACE_MS);
  }

  /** @param {number} count Actions that the server has not acknowledged. */
  waiting(count) {
    setText(find("[data-connection-waiting]", this.#notice), count ? `${plural(count, "move")} to send.` : "");
  }
}
