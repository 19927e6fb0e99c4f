/** The daily part of the game page's result panel. */
import { find } from "../site/dom.js";
import { onFinish } from "../game/events.js";
import { OutcomePanel } from "./outcome.js";

const panel = new OutcomePanel(find("#outcome"));
onFinish(() => panel.refresh());
