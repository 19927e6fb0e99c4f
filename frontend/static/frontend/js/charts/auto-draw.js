/** For a page whose charts need no script of their own. */
import { drawCharts } from "./chart.js";

drawCharts();
