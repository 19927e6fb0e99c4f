/** The types of a tournament, and what can be read from one. */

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
 * }} Result
 * @typedef {{
 *   number: number, players: number, playing: number, cut: number | null, places: number | null, at_cut: Result[],
 *   leaders: Result[], own: Result | null, around: Result[],
 * }} Board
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
 *   leaders: Standing[], own: Standing | null, around: Standing[], board: Board | null,
 * }} Tournament As its socket sends it.
 */

/** @param {Tournament} tournament */
export const isOver = ({ phase }) => phase === "finished" || phase === "cancelled";

/** Whether everyone is at one round, or about to be. @param {Tournament} tournament */
export const isInRound = ({ format, phase }) => format !== "open" && (phase === "countdown" || phase === "playing");

/** Whether the viewer has a live round's game to play. @param {Tournament} tournament */
export const isDueAtTable = (tournament) =>
  isInRound(tournament) && tournament.part === "in" && tournament.board?.own?.status === "playing";

/** Whether the field still takes newcomers. @param {Tournament} tournament */
export const takesPlayers = (tournament) =>
  tournament.format === "knockout" ? tournament.phase === "upcoming" : !isOver(tournament);

/** @param {Tournament} tournament */
export const isJoinable = (tournament) =>
  takesPlayers(tournament) && (tournament.part === null || tournament.part === "withdrawn");

/** Whether that round is a knockout's final. @param {Tournament} tournament @param {number} number */
export const isFinal = ({ format, last_round: last }, number) => format === "knockout" && number === last;
