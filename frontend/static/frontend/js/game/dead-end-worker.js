/** Runs the dead-end search in a web worker, since it can take a second. */
import { deadEndOf } from "./dead-end.js";

self.onmessage = ({ data }) => self.postMessage(deadEndOf(data));
