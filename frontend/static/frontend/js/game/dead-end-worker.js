/** The search can take a second on an open table, so it runs beside the page and never delays a frame. */
import { deadEndOf } from "./dead-end.js";

self.onmessage = ({ data }) => self.postMessage(deadEndOf(data));
