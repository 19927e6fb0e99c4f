/** Teaches the game on a tiny deal, in the browser alone. */
import { mountTable } from "../game/table.js";
import { winningLine } from "../practice/finish.js";
import { find, render } from "../site/dom.js";
import { _ } from "../site/language.js";
import { setPreference } from "../site/preferences.js";
import { Lesson } from "./lesson.js";

const ALONE = _("Build one run from king to ace, and it leaves the table. The arrow shows a way.");
const WON = _("You won! A real game has more cards, and you win it by clearing every run.");

const lesson = new Lesson();

mountTable(find("#board"), lesson, {
  board: { width: 4, runsToWin: 1 },
  onDraw({ board }) {
    const { step, play } = lesson;
    const won = play.status === "won";
    board.mark(step?.action ?? (play.table.stock ? "deal" : (winningLine(play.table)?.[0] ?? null)));
    render("lesson", { won, text: won ? WON : (step?.text ?? ALONE) });
    find("#lesson-progress").setAttribute("value", String(lesson.progress));
    find("[data-command=undo]").classList.toggle("primary", step?.action === "undo");
    if (!won) return;
    setPreference("welcomed", "yes");
    find("#next button").focus();
  },
});
