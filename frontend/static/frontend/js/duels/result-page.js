/** Shows a finished duel's two games on one clock, and their reviews side by side. */
import { recordOf } from "../replay/record.js";
import { showSideBySide } from "../replay/side-by-side.js";
import { showRivals } from "../review/rivals.js";
import { findAll, pageData } from "../site/dom.js";

/** @type {{position: import("../game/local-game.js").Position, players: {game: string, name: string, entries: any[]}[]}} */
const { position, players } = pageData("duel-games");

showSideBySide(players.map(({ name, entries }, series) => ({ name, series, record: recordOf(position, entries) })));

const names = Object.fromEntries(players.map(({ game, name }) => [game, name]));
for (const { dataset } of findAll("#reviews")) showRivals(String(dataset.gameId), { ask: true, names });
