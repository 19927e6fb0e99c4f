/** Repeats a request that the server was too busy for, after a pause. */
import { waitToRetry } from "./api.js";
import { find } from "./dom.js";

const root = find("#busy");
await waitToRetry(root.dataset.seconds);
find(".button", root).click();
