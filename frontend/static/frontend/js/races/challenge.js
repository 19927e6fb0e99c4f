/** A challenge link's page. */
import { whileBusy } from "../api.js";
import { copy } from "../copy.js";
import { find } from "../dom.js";
import { enter } from "./entries.js";

const accept = find("#accept");
accept.addEventListener("click", () =>
  whileBusy(accept, () => enter(`races/challenges/${accept.dataset.challenge}/accept/`)),
);
find("#copy").addEventListener("click", () => copy(location.origin + location.pathname));
