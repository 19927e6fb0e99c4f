/** Stores the player's preferences in this browser, and syncs them between its tabs. */

const PREFIX = "spiderette.";
const APPEARANCE = ["theme", "deck", "motion"];

/** @type {Record<string, string>} */
const values = { theme: "auto", deck: "two", motion: "smooth", sound: "off", chime: "on" };

/** @param {string} name @returns {string | undefined} */
export function preference(name) {
  try {
    return localStorage.getItem(PREFIX + name) ?? values[name];
  } catch {
    return values[name];
  }
}

/** @param {string} name @param {string} value */
export function setPreference(name, value) {
  try {
    localStorage.setItem(PREFIX + name, value);
  } catch {
    values[name] = value;
  }
  applyAppearance();
}

function applyAppearance() {
  for (const name of APPEARANCE) document.documentElement.dataset[name] = preference(name);
}

/** Tie a form's radio buttons to the preferences of the same names. @param {HTMLElement} form */
export function bindPreferences(form) {
  const restore = () => {
    for (const input of form.querySelectorAll("input")) {
      if (input.type === "radio" && preference(input.name) === input.value) input.checked = true;
    }
  };
  form.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === "radio") setPreference(target.name, target.value);
  });
  addEventListener("storage", restore);
  restore();
}

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** What to multiply an animation's length by; 0 means do not animate. */
export function animationScale() {
  const motion = preference("motion");
  if (reducedMotion.matches || motion === "off" || document.hidden) return 0;
  return motion === "quick" ? 0.55 : 1;
}

addEventListener("storage", applyAppearance);
