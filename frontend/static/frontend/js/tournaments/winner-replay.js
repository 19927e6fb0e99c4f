/** Plays the best game of the round that has just ended, at a pace that fits the break. */
import { recordOf } from "../replay/record.js";
import { Stepper } from "../replay/stepper.js";
import { apiError, get } from "../site/api.js";
import { element, fill, find } from "../site/dom.js";
import { _ } from "../site/language.js";
import { nameOf, resultText } from "./texts.js";

const [FASTEST_MS, SLOWEST_MS] = [80, 700];
/** The last table stays in view for this long before the break ends. */
const REST_MS = 2000;

/** @type {string | null} */
let shown = null;
let stop = () => {};

/** @param {HTMLElement} figure @param {import("./tournament.js").Tournament} tournament */
export async function replayWinner(figure, { phase, board, starts_in_ms: left }) {
  const best = phase === "break" ? board?.leaders.find(({ missed }) => !missed) : undefined;
  const game = best?.game ?? null;
  if (game === shown) return;
  shown = game;
  stop();
  figure.hidden = true;
  if (!best || !game) return;
  let record;
  try {
    const [proof, log] = await Promise.all([get(`games/${game}/proof/`), get(`games/${game}/log/`)]);
    record = recordOf(proof.position, log.entries);
  } catch (error) {
    apiError(error);
    shown = null;
  }
  if (!record || shown !== game) return;

  const [place, steps] = [element("div"), record.frames.length];
  const values = { number: board?.number, name: nameOf(best), result: resultText(best) };
  fill(find("figcaption", figure), _("The best game of round {number}: {name}, {result}", values));
  find("figcaption + div", figure).replaceWith(place);
  figure.hidden = false;
  const stepper = new Stepper(place, record, { controls: false });
  const pace = Math.max(FASTEST_MS, Math.min(SLOWEST_MS, ((left ?? 0) - REST_MS) / steps));
  const timer = setInterval(() => stepper.go(stepper.index + 1), pace);
  stop = () => {
    clearInterval(timer);
    stepper.board.stop();
    place.replaceChildren();
  };
}
