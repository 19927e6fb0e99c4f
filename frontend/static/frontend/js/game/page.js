/** The game page: one session, drawn on one board. */
import { get } from "../site/api.js";
import { Board } from "../board/board.js";
import { shake } from "../board/motion.js";
import { find, findAll, pageData, setText } from "../site/dom.js";
import { toast } from "../site/notices.js";
import { prefer, preference } from "../site/preferences.js";
import { Clock } from "./clock.js";
import { attachCommands } from "./commands.js";
import { DeadEndNotice } from "./dead-end-notice.js";
import { publish } from "./events.js";
import { Hand } from "./card-mover.js";
import { KeyboardPlay } from "./keyboard.js";
import { LinkNotice } from "./connection-notice.js";
import { actionInWords, announce, newsInWords, tableInWords } from "./narration.js";
import { PointerPlay } from "./pointer.js";
import { fillResult, presentResult } from "./result.js";
import { Refusal, scoreOf } from "./rules.js";
import { Session } from "./session.js";
import { sound } from "./sound.js";

/** @typedef {import("./events.js").GameState} GameState */

/** @type {GameState} */
const first = pageData("game-state");
const table = find("#table");
const board = new Board(find("#board"), { mode: first.mode, playable: true });
const clock = new Clock();
const link = new LinkNotice();
const deadEnd = new DeadEndNotice(announce);

const session = new Session(first, {
  onChange: draw,
  onState: confirmed,
  onRollback: refuse,
  onTime: (time, latencyMs) => clock.set(time, ledger.state.status === "playing", latencyMs),
  onLink: (status, code) => link.report(status, code),
});
const { ledger } = session;
const hand = new Hand(board, { act, isOpen: () => ledger.play.status === "playing" && !session.ended });
const pointer = new PointerPlay(hand);
const keyboard = new KeyboardPlay(hand, announce);

let drawn = "";
/** @type {string | null | undefined} The hint for the table on show, if one was asked for. */
let hint;
let finished = false;
let dismissToast = () => {};

/** @param {string} action @returns {boolean} Whether it was played. */
function act(action) {
  if (session.ended) return false;
  if (action === "hint" && (hint !== undefined || ledger.pending.at(-1)?.action === "hint")) {
    // Asking twice about one table is not charged twice.
    if (hint !== undefined) showHint();
    return false;
  }
  const before = ledger.play.table;
  try {
    ledger.check(action);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (action === "deal") shake([board.tray.stock, ...board.columns.filter((_, index) => !board.piles[index].length)]);
    refuse(error.message);
    return false;
  }
  dismissToast();
  announce(actionInWords(before, action));
  if (action !== "hint") sound(action === "deal" ? "deal" : action.includes("-") ? "move" : "back");
  session.act(action);
  return true;
}

/** @param {string} message */
function refuse(message) {
  dismissToast = toast(message);
  sound("refused");
}

function draw() {
  const { play, pending } = ledger;
  setText(find("#score"), scoreOf(play));
  setText(find("#moves"), play.moves);
  link.waiting(pending.length);
  for (const button of findAll(".game-tools :is([data-command=undo], [data-command=restart])")) {
    button.ariaDisabled = String(!play.undos);
  }
  const picture = JSON.stringify([play.table, play.status]);
  if (picture === drawn) return;
  const before = board.table;
  // A game that is being resumed is not dealt again.
  board.show(play.table, { animate: drawn !== "" || play.moves === 0 });
  announce(
    before.columns.length || !play.table.columns.length ? newsInWords(before, play.table) : tableInWords(play.table),
  );
  if (drawn && play.table.runs.length > before.runs.length) sound(play.status === "won" ? "won" : "run");
  drawn = picture;
  hint = undefined;
  pointer.refresh();
  keyboard.refresh();
  deadEnd.consider(play.status === "playing" ? play.table : null);
}

function showHint() {
  if (!hint) return void toast("The hint search found nothing worth playing here.");
  board.mark(hint);
  announce(`Hint: ${actionInWords(ledger.play.table, hint)}`);
}

/** @param {GameState} state */
function confirmed(state) {
  table.dataset.seq = String(state.seq);
  table.dataset.status = state.status;
  find("#progress").setAttribute("value", String(state.progress));
  if (state.hint !== undefined && !ledger.pending.length) {
    hint = state.hint;
    showHint();
  }
  publish("game:state", state);
  if (state.status === "waiting" || state.status === "playing") return;
  fillResult(state);
  if (finished) return;
  finished = true;
  presentResult(state, board.root, state !== first);
  publish("game:finish", state);
}

attachCommands({ ledger, act, keyboard, stock: board.tray.stock });
document.addEventListener("game:act", (event) => {
  const { seq, actions } = /** @type {CustomEvent} */ (event).detail;
  if (seq === ledger.state.seq && !ledger.pending.length) actions.every(act);
  else refuse("The game has moved on since then. Ask again.");
});
document.addEventListener("game:refresh", () =>
  get(`games/${first.id}/`).then(
    (state) => session.accept(state),
    // The socket sends the state again when it reconnects.
    () => {},
  ),
);
addEventListener("beforeunload", (event) => ledger.pending.length && !session.ended && event.preventDefault());

session.accept(first);
if (first.status === "playing" && !first.moves && !preference("welcomed")) {
  dismissToast = toast(
    "Tap a card to move it, or drag it. Build each suit down from king to ace, and deal when stuck.",
  );
  prefer("welcomed", "yes");
}
