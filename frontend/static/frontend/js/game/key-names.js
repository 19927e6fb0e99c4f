/** Names a key in the same way under every keyboard layout. */

const OTHER_SCRIPT = /^(?!\p{Script=Latin})[\p{L}\p{M}]+$/u;

/**
 * Returns the Latin letter that a key stands for, in lower case, or else the key's own name. A Latin layout such as AZERTY goes
 * by what is typed. Any other goes by the key's place, as on QWERTY.
 * @param {{key: string, code: string}} event
 */
export function keyName({ key, code }) {
  if (key === "؟") return "?";
  // Greek and Hebrew have punctuation where Q is.
  const byPlace = OTHER_SCRIPT.test(key) || (code === "KeyQ" && (key === ";" || key === "/"));
  return ((byPlace && /^Key(\w)$/.exec(code)?.[1]) || key).toLowerCase();
}
