/** Shows each `time[data-local]` in the reader's own zone. */
import { findAll, setText } from "./dom.js";
import { formatMoment } from "./format.js";

for (const time of findAll("time[data-local]")) setText(time, formatMoment(time.getAttribute("datetime") ?? ""));
