/** Shows when the connection is down, and what is waiting to be sent. */
import { find, render } from "../site/dom.js";
import { _, ngettext } from "../site/language.js";
import { CLOSED } from "../site/socket.js";

/** A wait shorter than this is not worth an interruption. */
const GRACE_MS = 600;
/** @type {Record<string, string>} */
const UNSENT_ENDINGS = {
  won: _("You cleared the table. The win counts when the server gets it."),
  resigned: _("Your resignation counts when the server gets it."),
};

export class ConnectionNotice {
  #notice = find("#connection");
  #table = find("#table");
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #trouble = "";
  #remark = "";

  /** @param {import("../site/socket.js").ConnectionStatus | "stalled"} status @param {number} [code] */
  report(status, code) {
    this.#table.dataset.connection = this.#notice.dataset.status = status;
    this.#trouble = {
      open: "",
      connecting: _("Connecting…"),
      lost:
        code === CLOSED.tooMany
          ? _("The site is full, or you have many tabs open. Trying again…")
          : _("Connection lost. Reconnecting…"),
      stalled: _("The server is busy. Retrying…"),
      ended: code === CLOSED.loggedOut ? _("You have been logged out.") : _("This game is no longer open to you."),
    }[status];
    this.#draw();
  }

  /**
   * @param {number} count Actions that the server has not acknowledged.
   * @param {string} status The game's, after them. @param {boolean} paused
   */
  waiting(count, status, paused) {
    const held = paused && status !== "resigned" && _("Your last moves are sent when you resume.");
    this.#remark = (count && (held || UNSENT_ENDINGS[status])) || "";
    const moves = count ? ngettext("{count} move to send.", "{count} moves to send.", count) : "";
    render("sending", { unsent: this.#remark || moves });
    this.#draw();
  }

  stop() {
    this.#trouble = this.#remark = "";
    this.#draw();
    delete this.#table.dataset.connection;
  }

  #draw() {
    render("sending", { trouble: this.#trouble });
    if (this.#trouble || this.#remark) this.#timer ??= setTimeout(() => (this.#notice.hidden = false), GRACE_MS);
    else {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      this.#notice.hidden = true;
    }
  }
}
