/** Handles undo, hint, resign and the other commands, from buttons and keys, confirming where needed. */
import { newGame, post, whileBusy } from "../site/api.js";
import { find, findAll } from "../site/dom.js";
import { _ } from "../site/language.js";
import { goTo } from "../site/navigation.js";
import { confirmFirst, openDialog, toast } from "../site/notices.js";
import { preference } from "../site/preferences.js";
import { urls } from "../site/urls.js";
import { keyName } from "./key-names.js";
import { announce, tableInWords } from "./narration.js";

/**
 * @typedef {object} Game
 * @property {import("./session.js").Session} session
 * @property {(action: string) => boolean} act
 * @property {import("./keyboard.js").KeyboardPlay} keyboard
 * @property {HTMLElement} stock
 * @property {AbortSignal} signal Unbinds them.
 */

/** Two clicks on the stock within this are one double click. */
const DOUBLE_CLICK_MS = 500;
/** @type {Record<string, string>} */
const KEYS = {
  d: "deal",
  u: "undo",
  z: "undo",
  y: "redo",
  p: "pause",
  f: "finish",
  h: "hint",
  r: "restart",
  q: "resign",
  t: "read",
  n: "new",
  "?": "keys",
};

/** @param {Game} game */
export function bindCommands({ session, act, keyboard, stock, signal }) {
  const ranked = () => session.queue.state.ranked;
  const playing = () => session.queue.play.status === "playing";

  /** @param {string} command @param {boolean} [stuck] At a dead end, there is nothing to lose by mistake. */
  async function run(command, stuck = false) {
    if (command === "keys") return openDialog("keys");
    if (command === "read")
      return announce(session.state.paused ? _("Paused.") : tableInWords(session.queue.play.table));
    if (command === "new") return ranked() ? undefined : newDeal();
    keyboard.cancel();
    if (command === "finish") return findAll("#finish:not([hidden]) button")[0]?.click();
    if (command === "pause") return ranked() ? toast(_("Only a practice game can be paused.")) : togglePause();
    if (command === "restart" && playing() && session.queue.play.undos && !stuck) {
      const text = _("Every move is taken back. The clock and the move count go on.");
      if (!(await confirmFirst({ title: _("Restart this deal?"), text, yes: _("Restart"), no: _("Keep playing") })))
        return;
    }
    if (command === "resign" && playing() && (ranked() || !stuck)) {
      const text = ranked()
        ? _("You will be placed by your progress so far, with no second attempt.")
        : _("The game ends, and you can review it or play the deal again.");
      if (!(await confirmFirst({ title: _("Resign this game?"), text, yes: _("Resign"), no: _("Keep playing") })))
        return;
    }
    if (act(command) && command === "resign" && session.state.paused)
      whileBusy(find("#paused button"), () => session.sendAll());
  }

  async function togglePause() {
    if (session.state.paused) return whileBusy(find("#paused button"), () => session.setPaused(false));
    if (!playing()) return;
    await whileBusy(find(".game-tools [data-command=pause]"), async () => {
      const { moves } = session.queue.play;
      const waits = session.unsentCount && !session.connected;
      const dismiss = waits && toast(_("The game will pause once your moves have reached the server."));
      await session.allSent();
      if (dismiss) dismiss();
      // A player who has played on meanwhile no longer wants the pause.
      if (playing() && session.queue.play.moves <= moves) await session.setPaused(true);
    });
    find("#paused button").focus();
  }

  async function newDeal() {
    const { id, mode } = session.queue.state;
    if (session.unsentCount && !(session.connected && playing()))
      return void toast(_("Your last moves have yet to reach the server. Try again when they have."));
    const text = _("This game will be resigned.");
    const underWay = playing() && session.queue.play.moves > 0;
    if (
      underWay &&
      !(await confirmFirst({ title: _("Start a new deal?"), text, yes: _("New deal"), no: _("Keep playing") }))
    )
      return;
    await whileBusy(findAll("[data-command=new]").at(-1) ?? find("#game"), async () => {
      // The player's choice on the practice page, and not the grade that the last deal happened to have.
      const next = await newGame("games/", { mode, difficulty: preference("difficulty") || undefined });
      await session.sendAll();
      // If it cannot be resigned, it stays in the history to be resumed, which is no reason to stop.
      if (playing()) await post(`games/${id}/resign/`).catch(() => {});
      goTo(urls.game(next.id));
    });
  }

  let dealt = { at: -Infinity, moves: 0 };
  let byMouse = true;
  stock.addEventListener("pointerdown", ({ pointerType }) => (byMouse = pointerType === "mouse"));
  stock.addEventListener("click", (event) => {
    // A mouse counts its own clicks; touch screens do not all do so.
    const again = event.detail > 1 || (event.detail === 1 && !byMouse);
    if (again && event.timeStamp - dealt.at < DOUBLE_CLICK_MS && session.queue.play.moves === dealt.moves) return;
    keyboard.cancel();
    if (act("deal")) dealt = { at: event.timeStamp, moves: session.queue.play.moves };
  });

  /** @param {MouseEvent} event */
  async function click(event) {
    if (!(event.target instanceof Element)) return;
    const control = event.target.closest("a[href], button");
    if (!(control instanceof HTMLElement)) return;
    if (control.dataset.open || control.dataset.command) control.closest("#menu")?.closest("dialog")?.close();
    if (control.dataset.command) run(control.dataset.command, find("#dead-end").contains(control));
    const leaves = control instanceof HTMLAnchorElement && !control.hash && !control.target;
    if (!leaves || !ranked() || !playing() || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const text = _("Its clock keeps running. You can resume it from the home page.");
    if (await confirmFirst({ title: _("Leave this game?"), text, yes: _("Leave"), no: _("Keep playing") }))
      location.assign(control.href);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
    if (typing || event.altKey) return;
    const key = keyName(event);
    const modified = event.ctrlKey || event.metaKey;
    const command = modified && event.shiftKey && key === "z" ? "redo" : KEYS[key];
    const dialog = document.querySelector("dialog[open]");
    if (dialog && !(dialog.id === "result" && command === "new")) return;
    if (modified && key !== "z" && key !== "y") return;
    if (!modified && command !== "keys" && keyboard.handle(event)) return event.preventDefault();
    if (!command) return;
    event.preventDefault();
    if (!event.repeat || command === "undo" || command === "redo") run(command);
  }

  document.addEventListener("click", click, { signal });
  document.addEventListener("keydown", press, { signal });
}
