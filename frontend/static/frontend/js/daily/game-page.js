/** Shows, in a daily game's result, how the player compares with the others. */
import { onState } from "../game/events.js";
import { find } from "../site/dom.js";
import { OutcomePanel } from "./outcome.js";

const root = find("#outcome");
const panel = new OutcomePanel(root);
let standing = false;

// A voided result has no place, and a restored one has it again.
onState((state) => {
  const voided = "voided" in state && state.voided === true;
  const stands = state.status !== "playing" && state.status !== "waiting" && !voided;
  if (stands && !standing) panel.refresh();
  standing = stands;
  root.hidden = voided;
  find("#unplaced").hidden = !voided;
});
