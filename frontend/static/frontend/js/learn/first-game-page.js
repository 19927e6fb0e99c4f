/** Teaches the game on a tiny deal, in the browser alone. */
import { Board } from "../board/board.js";
import { CardMover } from "../game/card-mover.js";
import { keyName } from "../game/key-names.js";
import { KeyboardPlay } from "../game/keyboard.js";
import { actionInWords, announce, changesInWords } from "../game/narration.js";
import { PointerPlay } from "../game/pointer.js";
import { Refusal, predict } from "../game/rules.js";
import { winningLine } from "../practice/finish.js";
import { find } from "../site/dom.js";
import { _ } from "../site/language.js";
import { toast } from "../site/notices.js";
import { setPreference } from "../site/preferences.js";
import { fill } from "../site/render.js";
import { FACES, START, STEPS } from "./lesson.js";

const rules = { hints: false, clean_play: false };
/** @type {import("../game/rules.js").Play} */
let play = { table: START, trail: [], start: START, undos: 0, moves: 0, hints: 0, status: "playing", rules };
let step = 0;
let dismissToast = () => {};

const board = new Board(find("#board"), { mode: "spiderette-1", playable: true, width: 4, runsToWin: 1 });
const mover = new CardMover(board, { act, isOpen: () => play.status === "playing" });
const pointer = new PointerPlay(mover);
const keyboard = new KeyboardPlay(mover, announce, () => true);

/** @param {string} action */
function act(action) {
  const before = play;
  try {
    const next = predict(play, action, FACES);
    if (STEPS[step] && action !== STEPS[step].action)
      throw new Refusal("lesson", _("That is allowed too. For now, follow the lesson."));
    play = next;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    dismissToast = toast(error.message);
    return false;
  }
  dismissToast();
  announce(`${actionInWords(before.table, action)} ${changesInWords(before.table, play.table)}`);
  step = Math.min(step + 1, STEPS.length);
  draw();
  return true;
}

function draw() {
  const won = play.status === "won";
  board.show(play.table);
  pointer.refresh();
  keyboard.refresh();
  board.mark(STEPS[step]?.action ?? (play.table.stock ? "deal" : (winningLine(play.table)?.[0] ?? null)));
  const alone = _("Build one run from king to ace, and it leaves the table. The arrow shows a way.");
  const done = _("You won! A real game has more cards, and you win it by clearing every run.");
  fill(find("#lesson"), won ? done : (STEPS[step]?.text ?? alone));
  find("#lesson-progress").setAttribute("value", String((step + Number(won)) / (STEPS.length + 1)));
  find("#undo").classList.toggle("primary", STEPS[step]?.action === "undo");
  find("#undo").hidden = find("#skip").hidden = won;
  find("#next").hidden = !won;
  if (!won) return;
  setPreference("welcomed", "yes");
  find("#next button").focus();
}

board.stockAndRuns.stock.addEventListener("click", () => act("deal"));
find("#undo").addEventListener("click", () => act("undo"));
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const action = { d: "deal", u: "undo", z: "undo" }[keyName(event)];
  if (keyboard.handle(event)) event.preventDefault();
  else if (action && !event.repeat) act(action);
});
draw();
