/** Defines the types of a race, and answers questions about one. */

/**
 * @typedef {{
 *   rank: number, player: string, display_name: string,
 *   status: "waiting" | "playing" | "won" | "resigned" | "expired",
 *   progress: number, moves: number, score: number, elapsed_ms: number, runs: number, seat: number,
 *   player_kind: "account" | "guest" | "deleted" | "ghost" | "bot", ready: boolean, connected: boolean, tally: number,
 *   level: number | null, has_profile: boolean, accepted: boolean, rated: boolean,
 *   rating: number | null, provisional: boolean, rating_change: number | null, voided: boolean, game: string | null,
 * }} Racer
 * @typedef {{
 *   id: string, mode: string, phase: "lobby" | "countdown" | "racing" | "finished",
 *   kind: "private" | "quick" | "ghost" | "bot" | "challenge", code: string | null, host: string | null,
 *   time_limit: number, difficulty: string | null, clean_play: boolean, rated: boolean, public: boolean, bots: boolean, pace: string | null,
 *   runs_to_win: number, waiting_for_deal: boolean, closing: boolean, voided: boolean, rematch: string | null,
 *   rematch_asked_by: string[], rematch_begun: boolean,
 *   standings: Racer[], game: string | null, you: number | null, removed: boolean,
 *   countdown_in_ms: number | null, starts_in_ms: number | null, remaining_ms: number | null,
 *   quiet_ends_in_ms: number | null,
 * }} Race
 */

export const MOST_SEATS = 8;
const HIGHEST_LEVEL = 5;

/** @param {Race} race */
export const ownStanding = (race) => race.standings.find(({ seat }) => seat === race.you);

/** @param {Racer} standing */
export const isDone = ({ status }) => status !== "waiting" && status !== "playing";

/** @param {Racer} standing */
export const isPerson = ({ player_kind: kind }) => kind !== "ghost" && kind !== "bot";

/**
 * Tells whether a racer's game is a recording: a ghost, or one of the site's own bots. A user's bot plays live.
 * @param {Racer} standing
 */
export const isRecorded = ({ player_kind: kind, level }) => kind === "ghost" || level !== null;

/** Tells whether the viewer would get a seat by asking. @param {Race} race */
export const isJoinable = (race) =>
  race.phase === "lobby" && race.you === null && !race.removed && race.standings.length < MOST_SEATS;

/** Returns the racer who is ahead of all others, if there is one. @param {Race} race */
export function leaderOf({ standings: [first, second] }) {
  return second && first.progress > second.progress ? first : undefined;
}

/** Returns the next level, if the viewer has just beaten a bot alone and a stronger one exists. @param {Race} race */
export function levelAfter(race) {
  const [own, bot] = [ownStanding(race), race.standings.find(({ level }) => level !== null)];
  const beat = race.kind === "bot" && race.phase === "finished" && !race.voided && own && bot && own.rank < bot.rank;
  return beat && bot.level && bot.level < HIGHEST_LEVEL ? bot.level + 1 : undefined;
}
