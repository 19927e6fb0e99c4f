/** Shows today's puzzle on the puzzles' front page. */
import { Board } from "../board/board.js";
import { find, pageData, render } from "../site/dom.js";
import { goalInWords } from "./texts.js";

const puzzle = pageData("daily-puzzle");
new Board(find("#preview"), { mode: puzzle.mode, columnsOnly: true }).show({ ...puzzle, stock: 0 }, { animate: false });
render("daily", { goal: goalInWords(puzzle) });
