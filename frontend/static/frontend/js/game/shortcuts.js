/** Runs a table's commands, such as undo, from their keys and from buttons with `data-command`. */
import { keyName } from "./key-names.js";

/** @typedef {Record<string, (button?: HTMLElement) => unknown>} Commands By name. `button` is missing for a key. */

/** A key does something only on a page that has its command. @type {Record<string, string>} */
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
/** After any other command, cards that were picked up by keyboard go back. */
const KEEP_CARDS_HELD = ["keys", "read", "new"];

/** @param {Commands} commands @param {import("./keyboard.js").KeyboardPlay} keyboard @param {AbortSignal} signal Unbinds them. */
export function bindShortcuts(commands, keyboard, signal) {
  /** @param {string} name @param {HTMLElement} [button] */
  function run(name, button) {
    if (!KEEP_CARDS_HELD.includes(name)) keyboard.cancel();
    commands[name](button);
  }

  /** @param {MouseEvent} event */
  function click({ target }) {
    const button = target instanceof Element && target.closest("button");
    if (!button) return;
    if (button.dataset.open || button.dataset.command) button.closest("#menu")?.closest("dialog")?.close();
    if (button.dataset.command) run(button.dataset.command, button);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
    if (typing || event.altKey) return;
    const key = keyName(event);
    const modified = event.ctrlKey || event.metaKey;
    const name = modified && event.shiftKey && key === "z" ? "redo" : KEYS[key];
    const dialog = document.querySelector("dialog[open]");
    if (dialog && !(dialog.id === "result" && name === "new")) return;
    if (modified && key !== "z" && key !== "y") return;
    if (!modified && name !== "keys" && keyboard.handle(event)) return event.preventDefault();
    if (!commands[name]) return;
    event.preventDefault();
    if (!event.repeat || name === "undo" || name === "redo") run(name);
  }

  document.addEventListener("click", click, { signal });
  document.addEventListener("keydown", press, { signal });
}
