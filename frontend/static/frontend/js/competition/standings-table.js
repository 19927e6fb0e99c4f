/** Builds the table of a race's or a tournament's standings from a list of columns. */
import { element } from "../site/dom.js";
/** @import { Content } from "../site/dom.js" */

/**
 * @template Row
 * @typedef {{title: string, style?: string, isName?: boolean, cell: (row: Row) => Content}} Column
 */

/**
 * @template {object} Row
 * @param {object} table
 * @param {string} table.label Its name for screen readers.
 * @param {string} table.style A class of its own.
 * @param {(Column<Row> | false)[]} table.columns `false` leaves a column out.
 * @param {(Row | {divider: string, text: string})[]} table.rows A divider is a line across the table, with that class.
 * @param {(row: Row) => Record<string, string | number>} table.attributesOf
 */
export function standingsTable({ label, style, columns: wanted, rows, attributesOf }) {
  const columns = wanted.filter((column) => column !== false);
  const head = columns.map(({ title, style = "" }) => element("th", { scope: "col", class: style }, title));
  const body = rows.map((row) => {
    if ("divider" in row)
      return element("tr", { class: row.divider }, element("td", { colspan: columns.length }, row.text));
    const cells = columns.map(({ style = "", isName, cell }) =>
      element(isName ? "th" : "td", { class: style }, cell(row)),
    );
    return element("tr", attributesOf(row), cells);
  });
  const parts = [element("thead", {}, element("tr", {}, head)), element("tbody", {}, body)];
  return element("table", { class: `table standings-table ${style}`, "aria-label": label }, parts);
}

/**
 * Builds a small button for one row.
 * @param {string} action @param {string} label @param {string} spokenLabel It names the row's player too.
 * @param {Record<string, string | number>} data
 */
export const rowButton = (action, label, spokenLabel, data) =>
  element("button", { class: "button quiet small", "data-action": action, "aria-label": spokenLabel, ...data }, label);
