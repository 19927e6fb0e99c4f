/** Plays the puzzles that the browser keeps. Attempts are stored, and rated once they reach the server. */
import { PuzzleView, showFigures } from "../puzzles/puzzle-view.js";
import { pageData } from "../site/dom.js";
import { _ } from "../site/language.js";
import { toast } from "../site/notices.js";
import {
  keepResult,
  keptPlayer,
  keptStock,
  newKey,
  onChangeElsewhere,
  owner,
  read,
  useUp,
  write,
} from "../site/offline-store.js";
import { sync } from "../site/offline.js";

/** The entry that holds the puzzle on the table, so that a reload goes on with the same attempt. */
const SAVED_PUZZLE = `puzzle.${owner}`;

/** @type {PuzzleView} */
const view = new PuzzleView({
  themes: pageData("puzzle-setup").themes,
  onAttempt,
  onChange: remember,
  onNext: showNext,
});

function remember() {
  write(SAVED_PUZZLE, !view.game || view.game.solved ? null : { puzzle: view.game.puzzle, progress: view.progress });
}

/** @param {string[]} line */
function onAttempt(line) {
  const puzzle = view.game?.puzzle.id;
  if (!keepResult("attempts", { key: newKey(), puzzle, line })) {
    toast(_("This browser's storage is full, so it cannot keep this game."), { tone: "bad" });
  }
  useUp(puzzle);
  sync();
}

/** @param {import("../puzzles/puzzle-game.js").Puzzle} puzzle @param {import("../puzzles/puzzle-view.js").Progress} progress */
function show(puzzle, progress) {
  view.show(puzzle, progress);
  showFigures([[_("Stored"), keptStock().puzzles.length]]);
}

function showNext() {
  const puzzle = keptStock().puzzles.find(({ id }) => id !== view.game?.puzzle.id);
  if (puzzle) return show(puzzle, { note: _("It is rated once you are online.") });
  view.cover({ heading: _("No puzzle is waiting") });
  showFigures([]);
  remember();
}

onChangeElsewhere("player", () => keptPlayer().owner === owner || location.reload());
const saved = read(SAVED_PUZZLE);
if (saved) show(saved.puzzle, saved.progress);
else showNext();
