/** The review page: the game on a stepper, the solver's timeline over it, and its advice beside it. */
import { ApiError, get, post, startGame, whileBusy } from "../site/api.js";
import { element, find, pageData, setText } from "../site/dom.js";
import { plural } from "../site/format.js";
import { inWords, recordOf } from "../replay/record.js";
import { Stepper } from "../replay/stepper.js";
import { poll } from "./polling.js";
import { Timeline } from "./timeline.js";
import { adviceLabel, guessOf, isExact, mistakeTitle, verdictOf } from "./findings.js";
/** @import { Moment, Review } from "./findings.js" */

const BADGES = { winnable: ["Winnable", "good"], lost: ["Lost", "bad"], unknown: ["Unknown", ""] };

const root = find("#review");
const gameId = root.dataset.game;

class ReviewedGame {
  /** @type {import("./polling.js").Verdict[]} */
  #verdicts = [];
  /** @type {Moment | null} Whose winning line is on the board, in place of the game. */
  #exploring = null;
  #position;
  #record;
  #timeline;
  #stepper;

  /** @param {import("../replay/record.js").Position} position @param {import("../replay/record.js").Entry[]} entries */
  constructor(position, entries) {
    this.#position = position;
    this.#record = recordOf(position, entries);
    this.#timeline = new Timeline(find("#timeline"), this.#record.frames, (seq) => this.#showGame(seq));
    this.#stepper = new Stepper(find("#stepper"), this.#record, {
      onStep: (index, _, board) => this.#stepped(index, board),
    });
    find("#retry").addEventListener("click", () => this.#retry(find("#retry"), this.#stepper.index));
    find("#leave-line").addEventListener("click", () => {
      this.#showGame(this.#exploring?.seq ?? 0);
      find("#retry").focus();
    });
  }

  /** @param {Review} review */
  show(review) {
    this.#verdicts = review.timeline;
    this.#timeline.show(review.timeline);
    this.#stepped(this.#stepper.index, this.#stepper.board);
    if (review.status !== "done") return;
    showHeadline(verdictOf(review, this.#record.frames, this.#record.frames.at(-1)?.status === "won"));
    const decisive = review.moments.find(({ undone }) => !undone);
    find("#decisive").hidden = !decisive;
    find("#decisive").replaceChildren(...(decisive ? this.#advice(decisive) : []));
    find("#mistakes").replaceChildren(
      ...review.moments.filter(({ undone }) => undone).map((mistake) => this.#mistake(mistake)),
    );
    if (review.moments.length && this.#stepper.index === 0) this.#showGame(review.moments[0].seq);
  }

  /** @param {Moment} moment */
  #mistake(moment) {
    const head = element(
      "h2",
      {},
      mistakeTitle(moment, this.#record.frames),
      " ",
      element("span", { class: "badge" }, "Taken back"),
    );
    return element("section", { class: "panel stack" }, head, ...this.#advice(moment));
  }

  /** @param {Moment} moment */
  #advice(moment) {
    const { seq, played, line } = moment;
    const { table } = this.#record.frames[seq];
    // With two of a card on the table, different moves can read alike.
    const alike = played !== null && inWords(table, played) === inWords(table, line[0]);
    /** @param {string} label @param {string} tone @param {string} action @param {() => void} show */
    const choice = (label, tone, action, show) => {
      const badge = element("span", { class: `badge ${tone}` }, label);
      const made = element(
        "button",
        { class: "review-move", type: "button" },
        badge,
        " ",
        inWords(table, action, alike),
      );
      made.addEventListener("click", () => {
        show();
        find(".review-table").scrollIntoView({ block: "nearest" });
      });
      return made;
    };
    const exact = isExact(moment);
    const moves = [choice(adviceLabel(moment), "good", line[0], () => this.#showLine(moment))];
    if (played) moves.unshift(choice("Played", exact ? "bad" : "", played, () => this.#showGame(seq)));
    const guess = guessOf(moment);
    const walk = element("button", { class: "button small", type: "button" }, "Winning line");
    walk.addEventListener("click", () => {
      moves.at(-1)?.click();
      find("[data-step=next]").focus({ preventScroll: true });
    });
    const retry = element("button", { class: "button primary small", type: "button" }, "Play from here");
    retry.addEventListener("click", () => this.#retry(retry, seq));
    return [
      element("div", { class: "review-moves" }, ...moves),
      ...(guess ? [element("p", { class: "small" }, element("strong", {}, `${guess[0]}. `), guess[1])] : []),
      element("div", { class: "cluster" }, retry, walk),
    ];
  }

  /** @param {number} seq */
  #showGame(seq) {
    this.#exploring = null;
    this.#stepper.load(this.#record, seq);
  }

  /** @param {Moment} moment */
  #showLine(moment) {
    const { seq, line } = moment;
    const before = this.#record.frames.slice(1, seq + 1).map(({ action }) => action ?? "");
    const record = recordOf(this.#position, [...before, ...line]);
    const frames = record.frames.slice(seq);
    const start = frames[0].moves ? `after move ${frames[0].moves}` : "at the start";
    frames[0] = { ...frames[0], counted: false, words: `The table ${start}` };
    setText(find("#line-name"), `${plural(line.length, "move")} from the table ${start}`);
    this.#exploring = moment;
    this.#stepper.load({ ...record, frames });
  }

  /** @param {number} index @param {import("../board/board.js").Board} board */
  #stepped(index, board) {
    find("#game-bar").hidden = this.#exploring !== null;
    find("#line-bar").hidden = this.#exploring === null;
    if (this.#exploring) return board.mark(this.#exploring.line[index] ?? null);
    const [label, tone] = BADGES[this.#verdicts[index] ?? "unknown"];
    setText(find("#verdict"), label);
    find("#verdict").className = `badge ${tone}`;
    find("#retry").toggleAttribute("disabled", this.#record.frames[index].status === "won");
    this.#timeline.point(index);
    board.mark(this.#record.frames[index + 1]?.action ?? null);
  }

  /** @param {HTMLElement} button @param {number} seq */
  #retry(button, seq) {
    whileBusy(button, () => startGame("games/", { deal_of: gameId, seq: seq || undefined }));
  }
}

/** @param {string[]} words A headline and a summary. */
function showHeadline([headline, summary]) {
  setText(find("#headline"), headline);
  if (summary) setText(find("#summary"), summary);
}

/** A review that exists is only read, so that looking at one makes nobody a guest. @param {string} path @returns {Promise<Review>} */
async function requested(path) {
  const review = "requested" in root.dataset && (await get(path));
  return review && review.status !== "failed" ? review : post(path);
}

async function follow() {
  const [game, path] = [new ReviewedGame(pageData("position"), pageData("log")), `games/${gameId}/review/`];
  for await (const review of poll(path, await requested(path))) {
    if (review.status === "failed") throw new ApiError(0, "failed", "The solver was interrupted too often.");
    if (review.status === "working") showHeadline(["The solver is at work…"]);
    if (review.progress) find("#review-progress").setAttribute("value", String(review.progress));
    game.show(review);
    root.dataset.status = review.status;
  }
}

find("#try-again").addEventListener("click", () => location.reload());
try {
  await follow();
} catch (error) {
  if (!(error instanceof ApiError)) throw error;
  showHeadline(["No review just now", error.message]);
  root.dataset.status = "failed";
  find("#try-again").hidden = false;
} finally {
  find("#review-progress").hidden = true;
}
