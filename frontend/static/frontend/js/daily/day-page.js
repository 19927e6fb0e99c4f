/** Keeps a day's page up to date: how the player compares, and the leaders. */
import { startGame } from "../site/api.js";
import { onPress } from "../site/buttons.js";
import { find, findAll, render } from "../site/dom.js";
import { LiveSocket } from "../site/socket.js";
import { showLeaders } from "./leaders.js";
import { OutcomePanel } from "./outcome.js";

const OWN_RANK_MS = 4000;

const { date, mode, result, voided } = find("#daily").dataset;
const [panel] = findAll("#outcome").map((root) => new OutcomePanel(root));

/** @type {import("./leaders.js").Leaders | undefined} */
let leaders;
/** @type {import("./leaders.js").DailyResult | undefined} */
let own;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let nextRefresh;

async function refreshOwn() {
  nextRefresh = undefined;
  own = (await panel?.refresh())?.standing ?? own;
  if (leaders) showLeaders(leaders, own);
}

/** @param {import("./leaders.js").Leaders} board */
function onLeaders(board) {
  // The socket's frame is the same for all, so each viewer asks for their own rank: seldom, and not all at once.
  if (leaders && panel) nextRefresh ??= setTimeout(refreshOwn, OWN_RANK_MS * (0.5 + Math.random()));
  leaders = board;
  showLeaders(leaders, own);
}

for (const button of findAll("[data-practise]")) onPress(button, () => startGame(`daily/${date}/${mode}/practice/`));
// Coming back from the table, the page would otherwise offer a game that is over.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// A void or a restore changes the result, its badge and the streak.
if (result) {
  new LiveSocket(`/ws/v1/games/${result}/`, {
    onMessage(message) {
      if (message.type === "state" && message.voided !== (voided !== undefined)) location.reload();
    },
  });
}

await refreshOwn();
if (document.querySelector("#live")) {
  new LiveSocket(`/ws/v1/leaderboards/daily/${date}/${mode}/`, {
    onMessage: (message) => message.type === "board" && onLeaders(message),
    onStatus: (status) => render("connection", { open: status === "open" }),
  });
}
