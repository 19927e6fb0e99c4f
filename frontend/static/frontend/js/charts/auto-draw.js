/** Draws each `data-chart="ID"` from the `json_script` of that id, for a page with no script of its own. */
import { findAll, pageData } from "../site/dom.js";
import { Chart } from "./chart.js";

for (const node of findAll("[data-chart]")) new Chart(node, pageData(node.dataset.chart ?? ""));
