/** Defines the types of a tournament, and answers questions about one. */

/**
 * @typedef {{rank: number | null, points: number, place: number}} RoundScore
 * @typedef {{
 *   rank: number, player: string, display_name: string, player_kind: string, points: number, out: boolean, withdrawn: boolean,
 *   rank_sum: number, reached: number | null, rounds?: RoundScore[],
 * }} Standing
 * @typedef {{
 *   rank: number, player: string, display_name: string, player_kind: string, points: number, missed: boolean, voided: boolean,
 *   status: "playing" | "won" | "resigned" | "expired", progress: number, moves: number, elapsed_ms: number,
 *   withdrawn: boolean, game: string | null,
 * }} RoundResult
 * @typedef {{
 *   number: number, players: number, playing: number, cut: number | null, places: number | null, at_cut: RoundResult[],
 *   leaders: RoundResult[], own: RoundResult | null, around: RoundResult[],
 * }} RoundStandings
 * @typedef {{id: number, kind: string, player: string | null, display_name: string | null, round: number | null, seconds: number | null}} Notice
 * @typedef {{round: number, game: string, status: string, remaining_ms: number | null}} OwnGame
 * @typedef {{rank: number, players: number, standings: Standing[]}} PodiumStep
 * @typedef {{
 *   id: string, name: string, format: "live" | "knockout" | "open", modes: string[], round: number,
 *   phase: "upcoming" | "countdown" | "playing" | "break" | "finished" | "cancelled",
 *   round_seconds: number, difficulty: string | null, clean_play: boolean, guests: boolean, repeat: string | null,
 *   organiser: string | null, starts_at: string | null, closes_at: string | null, players: number,
 *   waiting_for_deal: boolean, game: string | null, part: "in" | "out" | "withdrawn" | "removed" | null,
 *   starts_in_ms: number | null, remaining_ms: number | null, quiet_ends_in_ms: number | null,
 *   notices: Notice[], next: string | null, last_round: number, cancel_reason: string | null, podium: PodiumStep[],
 *   leaders: Standing[], own: Standing | null, around: Standing[], board: RoundStandings | null,
 * }} Tournament As its socket sends it.
 */

/** @param {Tournament} tournament */
export const isOver = ({ phase }) => phase === "finished" || phase === "cancelled";

/** Tells whether a live or knockout round is under way or counting down. @param {Tournament} tournament */
export const isInRound = ({ format, phase }) => format !== "open" && (phase === "countdown" || phase === "playing");

/** Tells whether the viewer has a live round's game to play. @param {Tournament} tournament */
export const hasGameToPlay = (tournament) =>
  isInRound(tournament) && tournament.part === "in" && tournament.board?.own?.status === "playing";

/** Tells whether newcomers can still join. @param {Tournament} tournament */
export const takesPlayers = (tournament) =>
  tournament.format === "knockout" ? tournament.phase === "upcoming" : !isOver(tournament);

/** @param {Tournament} tournament */
export const isJoinable = (tournament) =>
  takesPlayers(tournament) && (tournament.part === null || tournament.part === "withdrawn");

/** Tells whether that round is a knockout's final. @param {Tournament} tournament @param {number} number */
export const isFinal = ({ format, last_round: last }, number) => format === "knockout" && number === last;
