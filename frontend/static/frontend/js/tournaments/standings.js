/** Draws the overall standings, and the results of one round. */
import { badge, element } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { urls } from "../site/urls.js";
import { nameOf, outcome } from "./texts.js";
import { isFinal } from "./tournament.js";
import { _, pgettext } from "../site/language.js";
/** @import { Result, Standing, Tournament } from "./tournament.js" */

/**
 * @template Row
 * @typedef {{title: string, style?: string, cell: (row: Row) => (Node | string)[]}} Column
 */
/**
 * @template Row
 * @typedef {{rows: (Row | null)[], own: Row | null, organises: boolean}} Listing A null row is a gap.
 */

/** The style of the organiser's column. A phone has no room for it, and shows its button under the name. */
const CONTROL = "number control wide-only";

/** @param {string} action @param {string} label @param {string} about @param {Record<string, string>} data */
const button = (action, label, about, data) =>
  element(
    "button",
    { class: "button quiet small", "data-tournament-action": action, "aria-label": about, ...data },
    label,
  );

/** @param {Standing | Result} row @param {(Node | string)[]} more */
const name = (row, ...more) => [
  element("bdi", {}, row.display_name),
  " ",
  ...(row.player_kind === "bot" ? [badge(_("Bot")), " "] : []),
  ...more,
];

/** @param {Tournament} tournament @param {Listing<Standing>} listing */
export function overallTable({ phase, format }, listing) {
  const knockout = format === "knockout";
  const scored = listing.rows.some((row) => row && (row.points || row.rank > 1));
  const tieBroken = listing.rows.some((row, at) => {
    const above = listing.rows[at - 1];
    return row && above && row.points === above.points && row.rank !== above.rank;
  });
  const played = scored ? (listing.rows[0]?.rounds ?? []) : [];
  /** @type {(Column<Standing> | false)[]} */
  const columns = [
    scored && { title: "#", style: "place", cell: ({ rank }) => [String(rank)] },
    {
      title: _("Player"),
      cell: (row) =>
        name(
          row,
          row.withdrawn
            ? badge(pgettext("has withdrawn", "Left"))
            : row.out && phase !== "finished"
              ? badge(_("Out"))
              : "",
        ),
    },
    ...played.map((_each, index) => ({
      title: pgettext("short for round", "R{number}", { number: index + 1 }),
      style: "number wide-only muted",
      cell: (/** @type {Standing} */ { rounds }) => {
        const round = rounds?.[index];
        return [round?.rank ? String(knockout ? `#${round.rank}` : round.points) : "–"];
      },
    })),
    scored && knockout && { title: _("Reached"), style: "number outcome", cell: reachedCell },
    scored && !knockout && { title: _("Points"), style: "number", cell: ({ points }) => [String(points)] },
    tieBroken &&
      !knockout && { title: _("Sum of ranks"), style: "number muted", cell: (row) => [String(row.rank_sum)] },
    listing.organises && {
      title: _("Remove"),
      style: CONTROL,
      cell: (row) => [
        button("remove", _("Remove"), _("Remove {name}", { name: nameOf(row) }), {
          "data-player": row.player,
          "data-name": nameOf(row),
        }),
      ],
    },
  ];
  return table(_("Standings"), columns, listing, null);
}

/** How far a player came in a knockout. @param {Standing} standing */
function reachedCell({ reached: number, rounds }) {
  if (!number) return ["–"];
  const rank = rounds?.[number - 1]?.rank;
  return [rank ? _("{rank} in round {number}", { rank: ordinal(rank), number }) : _("Round {number}", { number })];
}

/** @param {Tournament} tournament @param {number} number @param {number | null} cut @param {Listing<Result>} listing */
export function roundTable(tournament, number, cut, listing) {
  /** @type {(Column<Result> | false)[]} */
  const columns = [
    { title: "#", style: "place", cell: ({ rank, missed }) => [missed ? "–" : String(rank)] },
    { title: _("Player"), cell: (row) => name(row, row.withdrawn ? badge(pgettext("has withdrawn", "Left")) : "") },
    { title: _("Result"), style: "number outcome", cell: outcomeCell },
    { title: _("Moves"), style: "number wide-only", cell: ({ moves }) => [String(moves)] },
    tournament.format !== "knockout" && { title: _("Points"), style: "number", cell: ({ points }) => [String(points)] },
    listing.rows.some((row) => row?.game) && { title: _("Game"), style: "number wide-only links", cell: gameLinks },
    listing.organises && { title: _("Void"), style: CONTROL, cell: (row) => [voidButton(number, row)] },
  ];
  return table(
    _("Round {number}", { number }),
    columns,
    listing,
    isFinal(tournament, number) && cut === 1 ? null : cut,
  );
}

/** @param {Result} result */
function outcomeCell(result) {
  const { game, missed, status, progress } = result;
  if (game && !missed)
    return [element("a", { href: urls.replay(game), title: _("Replay this game") }, outcome(result))];
  const bar = element("progress", { max: "100", value: String(progress), "aria-hidden": "true" });
  return status === "playing" ? [bar, outcome(result)] : [outcome(result)];
}

/** @param {Result} result */
function gameLinks({ game, moves }) {
  if (!game || !moves) return [];
  const pages = [
    [_("Replay"), urls.replay(game)],
    [_("Review"), urls.review(game)],
    [_("Proof"), urls.proof(game)],
  ];
  return pages.map(([label, href]) => element("a", { href }, label));
}

/** @param {number} number @param {Result} row */
function voidButton(number, row) {
  const data = { "data-player": row.player, "data-name": nameOf(row), "data-round": String(number) };
  return row.voided
    ? button("restore", _("Restore"), _("Restore the result of {name}", { name: nameOf(row) }), data)
    : button("void", _("Void"), _("Void the result of {name}", { name: nameOf(row) }), data);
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
  const control = columns.find(({ style }) => style === CONTROL);
  const firstOut = cut === null ? undefined : rows.find((row) => row && row.rank > cut);
  const body = rows.flatMap((row) => {
    if (!row) return [divider("gap", "…")];
    const underName = control ? [element("span", { class: "under-name" }, ...control.cell(row))] : [];
    const cells = columns.map(({ title, style = "", cell }) =>
      title === _("Player")
        ? element("th", {}, ...cell(row), ...underName)
        : element("td", { class: style }, ...cell(row)),
    );
    const line = element("tr", { class: row.player === own?.player ? "own" : "" }, ...cells);
    return row === firstOut ? [divider("cut", _("Below the cut")), line] : [line];
  });
  const head = columns.map(({ title, style = "" }) => element("th", { scope: "col", class: style }, title));
  const parts = [element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...body)];
  return element("table", { class: "table tournament-standings", "aria-label": label }, ...parts);
}
