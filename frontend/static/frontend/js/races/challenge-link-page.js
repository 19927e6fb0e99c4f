/** Runs the buttons of a challenge link's page. */
import { onPress } from "../site/buttons.js";
import { copyLink } from "../site/copy.js";
import { find } from "../site/dom.js";
import { joinRace } from "./join.js";

const accept = find("#accept");
onPress(accept, () => joinRace(`races/challenges/${accept.dataset.linkId}/accept/`));
find("#copy").addEventListener("click", () => copyLink(location.pathname));
