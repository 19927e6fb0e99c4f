/** Stores the player's preferences in this browser, and syncs them between its tabs and with their account. */
import { request } from "./api.js";

const PREFIX = "spiderette.";
const APPEARANCE = ["theme", "deck", "print", "hand", "motion", "rivals"];
const OF_THE_ACCOUNT = [...APPEARANCE, "sound", "chime", "game", "suits", "difficulty"];
const { account } = document.documentElement.dataset;

/** @type {Record<string, string>} */
const values = {
  theme: "auto",
  deck: "two",
  print: "normal",
  hand: "right",
  rivals: "shown",
  motion: "smooth",
  sound: "off",
  chime: "on",
};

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
  keep(name, value);
  if (OF_THE_ACCOUNT.includes(name)) tellAccount({ [name]: value });
  applyAppearance();
}

/** @param {string} name @param {string} value */
function keep(name, value) {
  try {
    localStorage.setItem(PREFIX + name, value);
  } catch {
    values[name] = value;
  }
}

/** @param {Record<string, string | undefined>} chosen */
function tellAccount(chosen) {
  if (account) request("PATCH", "me/preferences/", chosen, { keepalive: true }).catch(() => {});
}

/** The account's choices come first. Where it has none, it takes this browser's. */
function followAccount() {
  const chosen = JSON.parse(account ?? "{}");
  const own = OF_THE_ACCOUNT.filter((name) => !(name in chosen) && preference(name) !== values[name]);
  for (const name of OF_THE_ACCOUNT) if (name in chosen) keep(name, chosen[name]);
  if (own.length) tellAccount(Object.fromEntries(own.map((name) => [name, preference(name)])));
}

function applyAppearance() {
  for (const name of APPEARANCE) document.documentElement.dataset[name] = preference(name);
  document.dispatchEvent(new Event("appearance"));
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
followAccount();
