/** Shows toasts, confirmations and dialogs. */
import { element, find } from "./dom.js";
import { _ } from "./language.js";

/**
 * Shows a passing message in place of the last one. Screen readers announce it too.
 * @param {string} text
 * @param {{tone?: "good" | "bad", busy?: boolean}} [options] A busy toast stays until dismissed.
 * @returns {() => void} Dismisses it.
 */
export function toast(text, { tone, busy = false } = {}) {
  const note = element("div", { class: `toast ${tone ?? ""}` }, text);
  if (busy) note.prepend(element("span", { class: "spinner" }));
  else setTimeout(() => note.remove(), 2000 + 45 * text.length);
  find("#toasts").replaceChildren(note);
  return () => note.remove();
}

/**
 * Asks before something that cannot be taken back.
 * @param {{title: string, text: string, yes: string, no?: string}} question
 * @returns {Promise<boolean>}
 */
export function confirmFirst({ title, text, yes, no = _("Cancel") }) {
  const dialog = element(
    "dialog",
    { class: "dialog", role: "alertdialog", "aria-label": title, "aria-describedby": "question-text" },
    element("h2", {}, title),
    element("p", { class: "muted", id: "question-text" }, text),
    element(
      "form",
      { method: "dialog", class: "dialog-actions" },
      element("button", { class: "button", autofocus: "" }, no),
      element("button", { class: "button danger", value: "yes" }, yes),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/** @param {string} id */
export function openDialog(id) {
  const dialog = find(`#${id}`);
  if (dialog instanceof HTMLDialogElement && !dialog.open) dialog.showModal();
}
