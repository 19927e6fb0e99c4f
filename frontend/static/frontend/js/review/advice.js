/** Sets a move that was played beside a better line, with buttons that show each on the board. */
import { describeAction } from "../replay/record.js";
import { badge, element, find } from "../site/dom.js";
import { _ } from "../site/language.js";
/** @import { ReviewBoard } from "./review-board.js" */

/** @param {[string, string]} tag Its badge's text and tone. @param {string} words @param {() => void} show */
export function boardButton([label, tone], words, show) {
  const button = element("button", { class: "review-move", type: "button" }, badge(label, tone), " ", words);
  button.addEventListener("click", () => {
    show();
    find("#stepper").scrollIntoView({ block: "nearest" });
  });
  return button;
}

/**
 * @param {ReviewBoard} reviewBoard
 * @param {{seq: number, played: string | null, line: string[]}} choice
 * @param {{label: string, lineLabel: string, blamed: boolean, note: (Node | string)[] | null}} wording
 */
export function advice(reviewBoard, { seq, played, line }, { label, lineLabel, blamed, note }) {
  const { table } = reviewBoard.frames[seq];
  // With two of a card on the table, different moves can read alike.
  const alike = played !== null && describeAction(table, played) === describeAction(table, line[0]);
  const moves = [
    boardButton([label, "good"], describeAction(table, line[0], alike), () =>
      reviewBoard.showLine(seq, line, lineLabel),
    ),
  ];
  if (played) {
    moves.unshift(
      boardButton([_("Played"), blamed ? "bad" : ""], describeAction(table, played, alike), () =>
        reviewBoard.showGame(seq),
      ),
    );
  }
  const walk = element("button", { class: "button small", type: "button" }, lineLabel);
  walk.addEventListener("click", () => {
    moves.at(-1)?.click();
    find("[data-step=next]").focus({ preventScroll: true });
  });
  const retry = element("button", { class: "button primary small", type: "button" }, _("Play from here"));
  retry.addEventListener("click", () => reviewBoard.retry(retry, seq));
  return [
    element("div", { class: "review-moves" }, moves),
    ...(note ? [element("p", { class: "small" }, note)] : []),
    element("div", { class: "cluster" }, retry, walk),
  ];
}

export const takenBack = () => badge(_("Taken back"));
