/** Saves and tests a club's webhook, and shows how its last delivery went. */
import { get, keepFetching, post } from "../site/api.js";
import { onAction, onSubmit } from "../site/buttons.js";
import { find, pageData, render } from "../site/dom.js";
import { formatMoment } from "../site/format.js";
import { _ } from "../site/language.js";

/**
 * @typedef {{url: string | null, format: string | null, tried_at: string | null, failure_text: string | null,
 *   stopped: boolean, waiting: number}} Webhook
 */

const form = /** @type {HTMLFormElement} */ (find("#chat"));
const route = String(form.dataset.route);
/** @type {Webhook} */
let shown;

/** @param {Webhook} webhook */
function show(webhook) {
  shown = webhook;
  const { url, tried_at: triedAt, failure_text: reason, stopped, waiting } = webhook;
  const when = triedAt ? formatMoment(triedAt) : "";
  render("chat", {
    connected: url,
    waiting,
    untried: url && !triedAt && !waiting,
    delivered: triedAt && !reason && !waiting && _("Last delivered: {when}", { when }),
    failed: reason,
    failure: reason && _("Not delivered: {when}", { when }),
    reason,
    stopped,
  });
}

async function save() {
  show(await post(route, Object.fromEntries(new FormData(form)), "PUT"));
}

onSubmit(find("#chat-save"), save);
onAction("chat", async (name) => {
  if (name === "remove") {
    await post(route, {}, "DELETE");
    for (const field of ["url", "format"]) form[field].value = "";
    show(await get(route));
  } else if (form.reportValidity()) {
    await save();
    show(await post(`${route}test/`));
  }
});
show(pageData("chat-state"));
keepFetching(2000, async () => shown.waiting && show(await get(route)));
