/** Teaches a theme. Arrows show every move of the first puzzles, and the player solves the rest alone. */
import { _ } from "../site/language.js";
import { PuzzleView, showFigures } from "./puzzle-view.js";

const GUIDED = 2;

/** @param {{puzzles: import("./puzzle-game.js").Puzzle[], themes: import("./puzzle-view.js").ThemeWords, theme: string}} setup */
export function teach({ puzzles, themes, theme }) {
  const view = new PuzzleView({ themes, theme, onNext });
  let shown = 0;

  /** @returns {void} */
  function onNext() {
    const { idea } = themes[theme];
    if (shown === puzzles.length) return view.cover({ heading: _("Lesson complete"), text: idea });
    view.show(puzzles[shown], shown < GUIDED ? { guided: true } : { note: `${_("Now try it alone.")} ${idea}` });
    showFigures([[_("Puzzle"), `${++shown}/${puzzles.length}`]]);
  }

  onNext();
}
