/** The game page: connects the session, the board and the player's input. */
import { get } from "../site/api.js";
import { Board } from "../board/board.js";
import { shake } from "../board/motion.js";
import { find, findAll, pageData, setText } from "../site/dom.js";
import { toast } from "../site/notices.js";
import { preference, setPreference } from "../site/preferences.js";
import { Clock } from "./clock.js";
import { bindCommands } from "./commands.js";
import { DeadEndNotice } from "./dead-end-notice.js";
import { publish } from "./events.js";
import { CardMover } from "./card-mover.js";
import { KeyboardPlay } from "./keyboard.js";
import { ConnectionNotice } from "./connection-notice.js";
import { actionInWords, announce, changesInWords, tableInWords } from "./narration.js";
import { PointerPlay } from "./pointer.js";
import { fillResult, presentResult } from "./result.js";
import { Refusal, scoreOf } from "./rules.js";
import { Session } from "./session.js";
import { sound } from "./sound.js";
/** @import { GameState } from "./events.js" */

/** @type {GameState} */
const initial = pageData("game-state");
const table = find("#table");
const board = new Board(find("#board"), { mode: initial.mode, playable: true });
const clock = new Clock();
const connection = new ConnectionNotice();
const deadEnd = new DeadEndNotice(announce);

const session = new Session(initial, {
  onChange: draw,
  onState: confirmed,
  onRollback: refuse,
  onTime: (time, latencyMs) => clock.set(time, queue.state.status === "playing", latencyMs),
  onConnection: (status, code) => connection.report(status, code),
});
const { queue } = session;
const mover = new CardMover(board, { act, isOpen: () => queue.play.status === "playing" && !session.ended });
const pointer = new PointerPlay(mover);
const keyboard = new KeyboardPlay(mover, announce);

let drawn = "";
/** @type {string | null | undefined} The hint for the table on show, if one was asked for. */
let hint;
let finished = false;
let dismissToast = () => {};

/** @param {string} action @returns {boolean} Whether it was played. */
function act(action) {
  if (session.ended) return false;
  if (action === "hint" && (hint !== undefined || queue.pending.at(-1)?.action === "hint")) {
    // Asking twice about one table is not charged twice.
    if (hint !== undefined) showHint();
    return false;
  }
  const before = queue.play.table;
  try {
    queue.check(action);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (action === "deal")
      shake([board.stockAndRuns.stock, ...board.columns.filter((_, index) => !board.piles[index].length)]);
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
  const { play, pending } = queue;
  setText(find("#score"), scoreOf(play));
  setText(find("#moves"), play.moves);
  connection.waiting(pending.length);
  for (const button of findAll(".game-tools :is([data-command=undo], [data-command=restart])")) {
    button.ariaDisabled = String(!play.undos);
  }
  const picture = JSON.stringify([play.table, play.status]);
  if (picture === drawn) return;
  const before = board.table;
  // A game that is being resumed is not dealt again.
  board.show(play.table, { animate: drawn !== "" || play.moves === 0 });
  announce(
    before.columns.length || !play.table.columns.length ? changesInWords(before, play.table) : tableInWords(play.table),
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
  announce(`Hint: ${actionInWords(queue.play.table, hint)}`);
}

/** @param {GameState} state */
function confirmed(state) {
  table.dataset.seq = String(state.seq);
  table.dataset.status = state.status;
  find("#progress").setAttribute("value", String(state.progress));
  if (state.hint !== undefined && !queue.pending.length) {
    hint = state.hint;
    showHint();
  }
  publish("game:state", state);
  if (state.status === "waiting" || state.status === "playing") return;
  fillResult(state);
  if (finished) return;
  finished = true;
  presentResult(state, board.root, state !== initial);
  publish("game:finish", state);
}

bindCommands({ queue, act, keyboard, stock: board.stockAndRuns.stock });
document.addEventListener("game:act", (event) => {
  const { seq, actions } = /** @type {CustomEvent} */ (event).detail;
  if (seq === queue.state.seq && !queue.pending.length) actions.every(act);
  else refuse("The game has moved on since then. Ask again.");
});
document.addEventListener("game:refresh", () =>
  get(`games/${initial.id}/`).then(
    (state) => session.accept(state),
    // The socket sends the state again when it reconnects.
    () => {},
  ),
);
addEventListener("beforeunload", (event) => queue.pending.length && !session.ended && event.preventDefault());

session.accept(initial);
if (initial.status === "playing" && !initial.moves && !preference("welcomed")) {
  dismissToast = toast(
    "Tap a card to move it, or drag it. Build each suit down from king to ace, and deal when stuck.",
  );
  setPreference("welcomed", "yes");
}
