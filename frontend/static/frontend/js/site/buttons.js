/** Runs the requests that buttons and forms make. */
import { apiError } from "./api.js";
import { pendingNavigation } from "./navigation.js";
import { toast } from "./notices.js";

/**
 * Runs a button's work with a spinner, ignores presses meanwhile, and shows any `ApiError`. Work that calls `goTo` or `reload`
 * lasts until the next page arrives, and no other button acts until then.
 * @param {Element} button @param {() => Promise<unknown>} work
 */
export async function whileBusy(button, work) {
  if (button.getAttribute("aria-busy") === "true" || pendingNavigation()) return;
  button.setAttribute("aria-busy", "true");
  try {
    await work();
    await pendingNavigation();
  } catch (error) {
    toast(apiError(error).message, { tone: "bad" });
  } finally {
    button.removeAttribute("aria-busy");
  }
}

/** Runs `work` under `whileBusy` each time that a button is pressed. @param {HTMLElement} button @param {() => Promise<unknown>} work */
export function onPress(button, work) {
  button.addEventListener("click", () => button.ariaDisabled === "true" || whileBusy(button, work));
}

/** Runs `work` under `whileBusy` in place of sending a form. @param {HTMLElement} button Its submit button. @param {() => Promise<unknown>} work */
export function onSubmit(button, work) {
  button.closest("form")?.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(button, work);
  });
}

/**
 * Calls `act` when a button with `data-action="PREFIX.NAME"` is pressed. The button shows a spinner meanwhile.
 * @param {string} prefix @param {(name: string, button: HTMLElement) => Promise<unknown>} act
 */
export function onAction(prefix, act) {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest(`[data-action^="${prefix}."]`);
    if (!(button instanceof HTMLElement) || button.ariaDisabled === "true") return;
    whileBusy(button, () => act(String(button.dataset.action).slice(prefix.length + 1), button));
  });
}
