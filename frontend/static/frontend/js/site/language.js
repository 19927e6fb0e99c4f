/** Translates the scripts' words. A page in another language than English loads its catalog first. */

/** @type {{language: string, form: (count: number) => number, texts: Record<string, string | string[]>} | undefined} */
const catalog = Reflect.get(globalThis, "catalog");

/** The page's language, for `Intl`. */
export const LOCALE = catalog?.language ?? "en-GB";

/** Formats numbers so that a rating such as 1500 has no separator. */
const numbers = new Intl.NumberFormat(LOCALE, { useGrouping: "min2" });

/** @typedef {Record<string, unknown>} Values What stands for each `{name}`. */

/** @param {string | string[]} text @param {Values} values */
const filled = (text, values) =>
  String(text).replace(/\{(\w+)\}/g, (_match, name) => {
    const value = values[name];
    return typeof value === "number" ? numbers.format(value) : String(value);
  });

/** @param {string} text @param {Values} [values] */
export const _ = (text, values = {}) => filled(catalog?.texts[text] ?? text, values);

/** Translates a word that has several meanings. @param {string} context @param {string} text @param {Values} [values] */
export const pgettext = (context, text, values = {}) => filled(catalog?.texts[`${context}\x04${text}`] ?? text, values);

/**
 * Translates text that depends on a number, and fills in `{count}`.
 * @param {string} one @param {string} many @param {number} count @param {Values} [values]
 */
export function ngettext(one, many, count, values = {}) {
  const translated = catalog?.texts[one]?.[catalog.form(count)];
  return filled(translated ?? (count === 1 ? one : many), { count, ...values });
}
