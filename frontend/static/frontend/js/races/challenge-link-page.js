/** A challenge link's page. */
import { whileBusy } from "../site/api.js";
import { copy } from "../site/copy.js";
import { find } from "../site/dom.js";
import { enter } from "./join.js";

const accept = find("#accept");
accept.addEventListener("click", () =>
  whileBusy(accept, () => enter(`races/challenges/${accept.dataset.linkId}/accept/`)),
);
find("#copy").addEventListener("click", () => copy(location.origin + location.pathname));
