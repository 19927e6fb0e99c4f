/** Runs the search for a win in a web worker, since it can take a second. */
import { winningLine } from "./finish.js";

self.onmessage = ({ data }) => self.postMessage(winningLine(data));
