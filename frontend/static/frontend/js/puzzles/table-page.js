/** Starts the way of playing puzzles that the page was opened for. */
import { pageData } from "../site/dom.js";
import { teach } from "./lesson.js";
import { playSeries } from "./series.js";
import { train } from "./training.js";

/** @type {Record<string, (setup: any) => void>} */
const WAYS = { training: train, series: playSeries, lesson: teach };

const setup = pageData("puzzle-setup");
WAYS[setup.way](setup);
