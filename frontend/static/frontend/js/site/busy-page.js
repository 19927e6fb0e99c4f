/** The page for a request that the server had no room for: it asks again. */
import { pauseFor } from "./api.js";
import { find } from "./dom.js";

const root = find("#busy");
await pauseFor(root.dataset.seconds);
find(".button", root).click();
