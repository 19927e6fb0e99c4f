/** Asks the solver "Can I still win?" or goes "Back to the last winnable position", in a practice game. */
import { actFrom, allSent, onState, refreshGame } from "../game/events.js";
import { apiError, post } from "../site/api.js";
import { element, find, findAll, render } from "../site/dom.js";
import { _, ngettext } from "../site/language.js";
import { confirmFirst, toast } from "../site/notices.js";
import { poll } from "./polling.js";

/**
 * @typedef {object} Assist
 * @property {import("./polling.js").JobStatus} status
 * @property {number} seq
 * @property {import("./polling.js").Verdict} verdict
 * @property {number | null} undos
 * @property {boolean} exact
 */

const VERDICTS = {
  winnable: [_("Yes, you can still win"), _("The solver has found a way from here.")],
  lost: [_("No, not from here"), _("The solver has tried every move, and none leads to a win.")],
  unknown: [_("The solver could not tell"), _("In the time that it had, it found no win and could not rule one out.")],
};

const dialog = /** @type {HTMLDialogElement} */ (find("#assist"));
/** @type {import("../game/events.js").GameState} */
let game;
/** Counts questions, so that the answer to one that was dismissed is dropped. */
let asked = 0;

/** @param {string[]} words A title and a text. @param {{busy?: boolean, offerBack?: boolean}} [options] */
function show([title, text], { busy = false, offerBack = false } = {}) {
  render("assist", { title, text, busy, back: offerBack });
  if (!dialog.open) dialog.showModal();
  find("form > :first-child", dialog).focus();
}

/** @param {Assist} assist */
function goBack({ seq, undos, exact }) {
  if (undos === 0) return show([_("You are there already"), _("This position can still be won.")]);
  if (undos === null) {
    return exact
      ? show([_("This position was never winnable"), _("There is no way to win, even from the start.")])
      : show([VERDICTS.unknown[0], _("It found no win from any earlier position in the time that it had.")]);
  }
  dialog.close();
  const done = exact
    ? ngettext(
        "Took back {count} move, to the last winnable position.",
        "Took back {count} moves, to the last winnable position.",
        undos,
      )
    : ngettext(
        "Took back {count} move, to the last position known to be winnable.",
        "Took back {count} moves, to the last position known to be winnable.",
        undos,
      );
  if (actFrom(seq, undos > 1 && undos === game.undos ? ["restart"] : Array(undos).fill("undo")))
    toast(done, { tone: "good" });
}

/** @param {string} question */
async function ask(question) {
  const title = _("Ask the solver?");
  const text = _(
    "It looks at the hidden cards, so this game will be marked as assisted, and cannot be a personal best.",
  );
  if (!game.assisted && !(await confirmFirst({ title, text, yes: _("Ask the solver") }))) return;
  const [path, turn] = [`games/${game.id}/assist/`, ++asked];
  const dismissed = () => turn !== asked || !dialog.open;
  show([_("Sending your last moves…"), _("The solver will be asked once the server has them.")], { busy: true });
  await allSent();
  if (dismissed()) return;
  show([_("The solver is looking…"), _("This takes a few seconds at most, unless others are asking too.")], {
    busy: true,
  });
  try {
    /** @type {Assist} */
    const first = await post(path, { question });
    // Asking can add an entry to the log. If the socket is down, only a fetch brings it.
    if (first.seq > game.seq) await refreshGame();
    for await (const assist of poll(path, first)) {
      if (dismissed()) return;
      if (assist.status === "failed") show([_("The solver could not finish"), _("Try again in a moment.")]);
      else if (assist.status !== "done") continue;
      else if (question === "can_win") show(VERDICTS[assist.verdict], { offerBack: assist.verdict !== "winnable" });
      else goBack(assist);
    }
  } catch (error) {
    const { message } = apiError(error);
    if (turn === asked) show([_("The solver cannot be asked"), message]);
  }
}

find("#dead-end .cluster").append(
  element("button", { class: "button small", type: "button", "data-assist": "last_winnable" }, _("Back to winnable")),
);

for (const button of findAll("[data-assist]")) {
  button.addEventListener("click", () => {
    button.closest("#menu")?.closest("dialog")?.close();
    ask(button.dataset.assist ?? "");
  });
}

onState((state) => {
  game = state;
  const playing = state.status === "playing";
  if (!playing) dialog.close();
  for (const button of findAll("[data-assist]:not(#assist-back)")) button.hidden = !playing;
});
