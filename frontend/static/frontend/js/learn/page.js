/** Draws the illustrations of the learning pages, with the real cards and the real board. */
import { Board } from "../board/board.js";
import { drawCards } from "../board/deck.js";
import { shapeOf } from "../board/notation.js";
import { findAll } from "../site/dom.js";

drawCards();

for (const holder of findAll("[data-opening]")) {
  const { opening: mode = "", hidden = "", up = "", stockSize } = holder.dataset;
  const [counts, faces] = [hidden.split(" "), up.split(" ")];
  const columns = Array.from({ length: shapeOf(mode).width }, (_each, index) => ({
    hidden: Number(counts[index]),
    up: [faces[index]],
  }));
  new Board(holder, { mode }).show({ columns, stock: Number(stockSize), runs: [] }, { animate: false });
}
