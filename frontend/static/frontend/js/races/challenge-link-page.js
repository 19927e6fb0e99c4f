/** Runs the buttons of a challenge link's page. */
import { whileBusy } from "../site/api.js";
import { copyLink } from "../site/copy.js";
import { find } from "../site/dom.js";
import { joinRace } from "./join.js";

const accept = find("#accept");
accept.addEventListener("click", () =>
  whileBusy(accept, () => joinRace(`races/challenges/${accept.dataset.linkId}/accept/`)),
);
find("#copy").addEventListener("click", () => copyLink(location.pathname));
