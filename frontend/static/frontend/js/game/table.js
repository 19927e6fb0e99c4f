/** Plays one game on the page's table: connects the session, the board and the player's input. */
import { Board } from "../board/board.js";
import { shake } from "../board/motion.js";
import { find, findAll } from "../site/dom.js";
import { _ } from "../site/language.js";
import { toast } from "../site/notices.js";
import { preference, setPreference } from "../site/preferences.js";
import { fill } from "../site/render.js";
import { LiveSocket } from "../site/socket.js";
import { CardMover } from "./card-mover.js";
import { Clock } from "./clock.js";
import { bindCommands } from "./commands.js";
import { ConnectionNotice } from "./connection-notice.js";
import { DeadEndNotice } from "./dead-end-notice.js";
import { publish, setTable } from "./events.js";
import { KeyboardPlay } from "./keyboard.js";
import { describeGame, hideTable, showTable } from "./markup.js";
import { actionInWords, announce, changesInWords, tableInWords } from "./narration.js";
import { PointerPlay } from "./pointer.js";
import { Redo } from "./redo.js";
import { fillResult, presentResult } from "./result.js";
import { Refusal, scoreOf } from "./rules.js";
import { Session, socketPath } from "./session.js";
import { sound } from "./sound.js";
import { holdStillWhilePressed } from "./steady-layout.js";
/** @import { GameState } from "./events.js" */

/** @typedef {{unmount: () => void}} Mount */

/** @type {Mount | undefined} */
let mounted;

/**
 * Show a game and let it be played, in place of any other.
 * @param {GameState} state As the API gives it.
 * @returns {Mount}
 */
export function mountTable(state) {
  mounted?.unmount();
  const table = new MountedTable(state);
  mounted = table;
  table.start();
  return table;
}

/**
 * Like `mountTable`, but from the first state of the game's socket, so with no HTTP request.
 * @param {string} gameId @param {(code?: number) => void} [onRefused] The socket was closed for good before any state.
 * @returns {Mount}
 */
export function joinTable(gameId, onRefused) {
  mounted?.unmount();
  /** @type {MountedTable | undefined} */
  let table;
  const socket = new LiveSocket(socketPath(gameId), {
    onMessage(message) {
      if (message.type !== "state") return;
      table = new MountedTable(message, socket);
      table.start(true);
    },
    onStatus: (status, code) => status === "ended" && code && onRefused?.(code),
  });
  return (mounted = { unmount: () => (table ? table.unmount() : socket.close()) });
}

class MountedTable {
  #life = new AbortController();
  #clock = new Clock();
  #connection = new ConnectionNotice();
  #deadEnd = new DeadEndNotice(announce);
  #redo = new Redo();
  #drawn = "";
  /** @type {GameState | undefined} The state that brought the hint for the table on show, if one was asked for. */
  #hint;
  #dismissPurpose = () => {};
  #finished = false;
  #voided = false;
  #dismissToast = () => {};
  #initial;
  #board;
  #session;
  #pointer;
  #keyboard;

  /** @param {GameState} state @param {LiveSocket} [socket] */
  constructor(state, socket) {
    this.#initial = state;
    showTable();
    describeGame(state);
    this.#board = new Board(find("#board"), { mode: state.mode, playable: true, notices: find(".table-notices") });
    /** @type {import("./session.js").Listeners} */
    const listeners = {
      onChange: () => this.#draw(),
      onState: (confirmed) => this.#confirmed(confirmed),
      onRollback: (message) => {
        this.#keyboard.cancel();
        this.#refuse(message);
      },
      onTime: (time, latencyMs) => {
        const { status, paused } = this.#session.state;
        this.#clock.set(time, status === "playing" && !paused, latencyMs);
      },
      onConnection: (status, code) => this.#connection.report(status, code),
    };
    const session = (this.#session = new Session(state, listeners, socket));
    const mover = new CardMover(this.#board, {
      act: (action) => this.#act(action),
      isOpen: () => this.#queue.play.status === "playing" && !session.state.paused && !session.ended,
    });
    this.#pointer = new PointerPlay(mover);
    this.#keyboard = new KeyboardPlay(mover, announce, () => session.connected);
  }

  get #queue() {
    return this.#session.queue;
  }

  /** @param {boolean} [fromSocket] Whether the first state opened a connection. */
  start(fromSocket = false) {
    const [session, { signal }] = [this.#session, this.#life];
    const stock = this.#board.stockAndRuns.stock;
    bindCommands({ session, act: (action) => this.#act(action), keyboard: this.#keyboard, stock, signal });
    holdStillWhilePressed(find("#game > .game"), this.#board.root, signal);
    // Unsent moves wait for the next visit, but a ranked game's clock does not.
    const atRisk = () => this.#queue.pending.length && !session.ended && (this.#queue.state.ranked || !session.kept);
    addEventListener("beforeunload", (event) => atRisk() && event.preventDefault(), { signal });
    setTable(this);
    session.accept(this.#initial, fromSocket);
  }

  /** Stop everything that the game started, and hide the table. Unsent moves are kept for its next mount. */
  unmount() {
    if (this.#life.signal.aborted) return;
    this.#life.abort();
    this.#session.close();
    this.#keyboard.cancel();
    for (const part of [this.#clock, this.#connection, this.#deadEnd, this.#board]) part.stop();
    this.#dismissToast();
    setTable(undefined);
    hideTable();
  }

  refresh() {
    // The socket sends the state again when it reconnects.
    return this.#session.refresh().catch(() => {});
  }

  allSent() {
    return this.#session.allSent();
  }

  /** @param {number} seq @param {string[]} actions */
  actFrom(seq, actions) {
    if (seq === this.#queue.state.seq && !this.#queue.pending.length) return actions.every((each) => this.#act(each));
    this.#refuse(_("The game has moved on since then. Ask again."));
    return false;
  }

  /** @param {string} action @returns {boolean} Whether it was played. */
  #act(action) {
    const [queue, board] = [this.#queue, this.#board];
    if (this.#session.ended || (this.#session.state.paused && action !== "resign")) return false;
    if (action === "redo") {
      const undone = this.#redo.next(queue.play);
      if (!undone) this.#refuse(_("There is nothing to redo."));
      return undone !== undefined && this.#act(undone);
    }
    if (action === "hint" && (this.#hint !== undefined || queue.pending.at(-1)?.action === "hint")) {
      if (this.#hint !== undefined) this.#showHint(this.#hint);
      return false;
    }
    try {
      this.#session.check(action);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (action === "deal")
        shake([board.stockAndRuns.stock, ...board.columns.filter((_each, index) => !board.piles[index].length)]);
      this.#refuse(error.message);
      return false;
    }
    this.#dismissToast();
    announce(actionInWords(queue.play.table, action));
    if (action !== "hint") sound(action === "deal" ? "deal" : action.includes("-") ? "move" : "back");
    this.#session.act(action);
    return true;
  }

  /** @param {string} message */
  #refuse(message) {
    this.#dismissToast = toast(message);
    sound("refused");
  }

  #draw() {
    const { play } = this.#queue;
    const { state, unsentCount } = this.#session;
    const { paused } = state;
    const table = paused ? { columns: [], stock: state.stock, runs: state.runs } : play.table;
    this.#redo.follow(play);
    fill(find("#score"), scoreOf(play));
    fill(find("#moves"), play.moves);
    this.#connection.waiting(unsentCount, play.status, paused);
    for (const button of findAll(".game-tools :is([data-command=undo], [data-command=restart])")) {
      button.ariaDisabled = String(!play.undos);
    }
    find("[data-command=redo]").ariaDisabled = String(!this.#redo.next(play));
    const picture = JSON.stringify([table, play.status]);
    if (picture === this.#drawn) return;
    const [before, first] = [this.#board.table, this.#drawn === ""];
    // A game that is being resumed is not dealt again.
    this.#board.show(table, { animate: !first || play.moves === 0 });
    if (paused) announce(_("Paused."));
    else announce(before.columns.length ? changesInWords(before, table) : tableInWords(table));
    if (!first && table.runs.length > before.runs.length) sound(play.status === "won" ? "won" : "run");
    this.#drawn = picture;
    this.#hint = undefined;
    this.#dismissPurpose();
    this.#pointer.refresh();
    this.#keyboard.refresh();
    this.#deadEnd.consider(play.status === "playing" && !paused ? table : null);
  }

  /** @param {GameState} state */
  #showHint(state) {
    const { hint, hint_purpose: purpose } = state;
    this.#hint = state;
    if (!hint) return void toast(_("The hint search found nothing worth playing here, so this hint is free."));
    this.#board.mark(hint);
    announce(_("Hint: {move}", { move: actionInWords(this.#queue.play.table, hint) }));
    if (purpose) this.#dismissPurpose = toast(purpose.message);
  }

  /** @param {GameState} state */
  #confirmed(state) {
    const over = state.status !== "waiting" && state.status !== "playing";
    const ending = over && !this.#finished;
    this.#finished ||= over;
    describeGame(state);
    if (state.status === "playing" && !state.moves && !this.#initial.starts_in_ms && !preference("welcomed")) {
      this.#dismissToast = toast(_("Tap or drag a card. Build each suit down from king to ace, and deal when stuck."));
      setPreference("welcomed", "yes");
    }
    if (state.voided && !this.#voided) toast(_("The site's operator has voided this game. It will not count."));
    this.#voided = state.voided;
    if (state.hint !== undefined && !this.#queue.pending.length) this.#showHint(state);
    if (over) fillResult(state);
    if (ending) presentResult(state, this.#board.root, state !== this.#initial, this.#life.signal);
    publish("game:state", state);
    // A listener may have unmounted the table.
    if (ending && !this.#life.signal.aborted) publish("game:finish", state);
  }
}
