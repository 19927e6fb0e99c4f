/**
 * Sends each `form[data-api]` of a club's pages to that route of the API. `data-confirm` asks first, and
 * `data-then` names the page to go to afterwards, in place of loading this one again.
 */
import { post } from "../site/api.js";
import { whileBusy } from "../site/buttons.js";
import { _ } from "../site/language.js";
import { goTo, reload } from "../site/navigation.js";
import { confirmFirst } from "../site/notices.js";
import { urls } from "../site/urls.js";

/** @type {Record<string, (answer: any) => string>} */
const NEXT = {
  clubs: () => urls.clubs(),
  club: ({ id, role }) => (role ? urls.club(id) : location.href),
  invite: ({ id }) => urls["club-invite"](id),
  members: ({ id }) => urls["club-members"](id),
  season: ({ id }) => urls["club-season"](id),
  race: ({ id }) => urls.race(id),
};

/**
 * Turns a form into a request's body. A checkbox with no value becomes true or false, and those with values make a list.
 * An empty number or date becomes null.
 * @param {HTMLFormElement} form
 */
function bodyOf(form) {
  const data = new FormData(form);
  /** @type {Record<string, unknown>} */
  const body = Object.fromEntries(data);
  for (const box of form.querySelectorAll("input")) {
    if (box.type === "checkbox") body[box.name] = box.hasAttribute("value") ? data.getAll(box.name) : box.checked;
    if (["number", "date"].includes(box.type) && body[box.name] === "") body[box.name] = null;
  }
  return body;
}

/** @param {HTMLFormElement} form @param {HTMLButtonElement} button */
async function send(form, button) {
  const { api = "", method, confirm: text, then = "" } = form.dataset;
  const label = button.textContent?.trim() ?? "";
  if (text && !(await confirmFirst({ title: _("{action}?", { action: label }), text, yes: label }))) return;
  const answer = await post(api, { ...bodyOf(form), ...(button.name && { [button.name]: button.value }) }, method);
  const next = NEXT[then]?.(answer) ?? location.href;
  if (next === location.href) reload();
  else goTo(next);
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!(form instanceof HTMLFormElement && form.dataset.api && button instanceof HTMLButtonElement)) return;
  event.preventDefault();
  whileBusy(button, () => send(form, button));
});
