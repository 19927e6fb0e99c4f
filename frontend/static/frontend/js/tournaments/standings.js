/** Draws the overall standings, and the results of one round. */
import { badge, element } from "../site/dom.js";
import { urls } from "../site/urls.js";
import { nameOf, outcome } from "./texts.js";
/** @import { Result, Standing, Tournament } from "./tournament.js" */

/**
 * @template Row
 * @typedef {{title: string, style?: string, cell: (row: Row) => (Node | string)[]}} Column
 */
/**
 * @template Row
 * @typedef {{rows: (Row | null)[], own: Row | null, organises: boolean}} Listing A null row is a gap.
 */

/** @param {string} action @param {string} label @param {string} about @param {Record<string, string>} data */
const button = (action, label, about, data) =>
  element("button", { class: "button quiet small", "data-cup-action": action, "aria-label": about, ...data }, label);

/** @param {Standing | Result} row @param {(Node | string)[]} more */
const name = (row, ...more) => [element("bdi", {}, nameOf(row)), " ", ...more];

/** @param {Tournament} tournament @param {Listing<Standing>} listing */
export function overallTable({ phase, format }, listing) {
  const scored = listing.rows.some((row) => row?.points);
  const played = scored ? (listing.rows[0]?.rounds ?? []) : [];
  /** @type {(Column<Standing> | false)[]} */
  const columns = [
    scored && { title: "#", style: "place", cell: ({ rank }) => [String(rank)] },
    {
      title: "Player",
      cell: (row) => name(row, row.withdrawn ? badge("Left") : row.out && phase !== "finished" ? badge("Out") : ""),
    },
    ...played.map((_, index) => ({
      title: `R${index + 1}`,
      style: "number wide-only muted",
      cell: (/** @type {Standing} */ { rounds }) => {
        const round = rounds?.[index];
        return [round?.rank ? String(format === "knockout" ? `#${round.rank}` : round.points) : "–"];
      },
    })),
    scored && { title: "Points", style: "number", cell: ({ points }) => [String(points)] },
    listing.organises && {
      title: "Remove",
      style: "number control",
      cell: (row) => [button("remove", "Remove", `Remove ${nameOf(row)}`, { "data-player": row.player })],
    },
  ];
  return table("Standings", columns, listing, null);
}

/** @param {number} number @param {number | null} cut @param {Listing<Result>} listing */
export function roundTable(number, cut, listing) {
  /** @type {(Column<Result> | false)[]} */
  const columns = [
    { title: "#", style: "place", cell: ({ rank, missed }) => [missed ? "–" : String(rank)] },
    { title: "Player", cell: (row) => name(row) },
    { title: "Result", style: "number outcome", cell: outcomeCell },
    { title: "Moves", style: "number wide-only", cell: ({ moves }) => [String(moves)] },
    { title: "Points", style: "number", cell: ({ points }) => [String(points)] },
    listing.rows.some((row) => row?.game) && { title: "Game", style: "number wide-only links", cell: gameLinks },
    listing.organises && { title: "Void", style: "number control", cell: (row) => [voidButton(number, row)] },
  ];
  return table(`Round ${number}`, columns, listing, cut);
}

/** @param {Result} result */
function outcomeCell(result) {
  const { game, missed, status, progress } = result;
  if (game && !missed) return [element("a", { href: urls.replay(game), title: "Replay this game" }, outcome(result))];
  const bar = element("progress", { max: "100", value: String(progress), "aria-hidden": "true" });
  return status === "playing" ? [bar, outcome(result)] : [outcome(result)];
}

/** @param {Result} result */
function gameLinks({ game, moves }) {
  if (!game || !moves) return [];
  const pages = { Replay: urls.replay(game), Review: urls.review(game), Proof: urls.proof(game) };
  return Object.entries(pages).map(([label, href]) => element("a", { href }, label));
}

/** @param {number} number @param {Result} row */
function voidButton(number, row) {
  const data = { "data-player": row.player, "data-round": String(number) };
  return row.voided
    ? button("restore", "Restore", `Restore the result of ${nameOf(row)}`, data)
    : button("void", "Void", `Void the result of ${nameOf(row)}`, data);
}

/**
 * @template {Standing | Result} Row
 * @param {string} label @param {(Column<Row> | false)[]} wanted @param {Listing<Row>} listing @param {number | null} cut
 */
function table(label, wanted, { rows, own }, cut) {
  const columns = wanted.filter((column) => column !== false);
  /** @param {string} style @param {string} text */
  const divider = (style, text) =>
    element("tr", { class: style }, element("td", { colspan: String(columns.length) }, text));
  const firstOut = cut === null ? undefined : rows.find((row) => row && row.rank > cut);
  const body = rows.flatMap((row) => {
    if (!row) return [divider("gap", "…")];
    const cells = columns.map(({ title, style = "", cell }) =>
      element(title === "Player" ? "th" : "td", { class: style }, ...cell(row)),
    );
    const line = element("tr", { class: row.player === own?.player ? "own" : "" }, ...cells);
    return row === firstOut ? [divider("cut", "Below the cut"), line] : [line];
  });
  const head = columns.map(({ title, style = "" }) => element("th", { scope: "col", class: style }, title));
  const parts = [element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...body)];
  return element("table", { class: "table cup-standings", "aria-label": label }, ...parts);
}
