/** Reads puzzles with lines from standard input, and writes what the browser's rules make of each. */
import { readFileSync } from "node:fs";
import { Refusal } from "../../frontend/static/frontend/js/game/rules.js";
import { PuzzleGame } from "../../frontend/static/frontend/js/puzzles/puzzle-game.js";

function judge({ puzzle, line }) {
  const game = new PuzzleGame(puzzle);
  try {
    for (const move of line) game.act(move);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return `illegal after ${game.line.length}`;
  }
  return game.solved ? "solved" : game.failed ? "failed" : "open";
}

process.stdout.write(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(judge)));
