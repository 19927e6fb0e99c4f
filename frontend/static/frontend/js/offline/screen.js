/** Gives the whole screen to an offline game: its table, with the clock, the tools and the result. */
import { Clock } from "../game/clock.js";
import { DeadEndNotice } from "../game/dead-end-notice.js";
import { wreath } from "../game/result.js";
import { scoreOf } from "../game/rules.js";
import { hideScreen, showScreen } from "../game/screen-markup.js";
import { mountTable } from "../game/table.js";
import { find, render } from "../site/dom.js";
import { formatTime, modeLabel } from "../site/format.js";
import { _ } from "../site/language.js";
import { confirmFirst, openDialog } from "../site/notices.js";
import { animationScale } from "../site/preferences.js";
/** @import { OfflineGame } from "./offline-game.js" */

const CELEBRATION_MS = 1700;

/** @param {OfflineGame} game @param {import("../game/shortcuts.js").Commands} commands The page's own. @returns {() => void} Closes it. */
export function openOfflineGame(game, commands) {
  const open = new AbortController();
  const { signal } = open;
  const [clock, deadEnd] = [new Clock(), new DeadEndNotice()];

  /** @param {"restart" | "resign"} action @param {{title: string, text: string, yes: string}} question @returns {(button?: HTMLElement) => unknown} */
  const afterAsking = (action, question) => async (button) => {
    const asks = !game.isOver && (action === "resign" || game.play.undos) && !button?.closest("#dead-end");
    if (!asks || (await confirmFirst({ ...question, no: _("Keep playing") }))) table.act(action);
  };

  /** The clock runs only while the game is in view. */
  function runClock() {
    game.setRunning(!document.hidden);
    clock.set({ elapsed_ms: game.elapsedMs, remaining_ms: null }, !document.hidden && !game.isOver, 0);
  }

  function showResult() {
    const { play } = game;
    const won = play.status === "won";
    const heading = won ? _("You won") : _("You resigned");
    render("result", {
      heading,
      time: formatTime(game.elapsedMs, { tenths: true }),
      score: scoreOf(play),
      moves: play.moves,
    });
    runClock();
    if (won) table.board.root.append(wreath(play.table.runs, true));
    setTimeout(() => signal.aborted || openDialog("result"), won ? CELEBRATION_MS * animationScale() : 0);
  }

  showScreen();
  render("game", { mode: modeLabel(game.mode) });
  const table = mountTable(find("#board"), game, {
    board: { notices: find(".table-notices") },
    commands: {
      ...commands,
      keys: () => openDialog("keys"),
      hint: () => table.say(_("Hints need the server, so an offline game has none.")),
      restart: afterAsking("restart", {
        title: _("Restart this deal?"),
        text: _("Every move is taken back. The clock and the move count go on."),
        yes: _("Restart"),
      }),
      resign: afterAsking("resign", {
        title: _("Resign this game?"),
        text: _("The game ends, and you can review it or play the deal again."),
        yes: _("Resign"),
      }),
    },
    onDraw() {
      find("#table").dataset.status = game.play.status;
      deadEnd.consider(game.isOver ? null : game.play.table);
      if (game.isOver) showResult();
    },
  });
  document.addEventListener("visibilitychange", runClock, { signal });
  runClock();

  return () => {
    open.abort();
    game.setRunning(false);
    for (const part of [clock, deadEnd]) part.stop();
    table.unmount();
    hideScreen();
  };
}
