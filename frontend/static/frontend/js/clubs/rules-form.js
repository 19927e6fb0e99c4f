/** Keeps the form for a season's rules in step with its presets, and shows its dates only when they apply. */
import { find, findAll, pageData } from "../site/dom.js";

/** @param {string} name */
const inputs = (name) => /** @type {HTMLInputElement[]} */ (findAll(`[name="${name}"]`));

/** @param {string} name @returns {string} The field's value, or its ticked values with commas between. */
const valueOf = (name) =>
  String(inputs(name).flatMap((input) => (input.type !== "checkbox" || input.checked ? input.value : [])));

/** @param {Record<string, any>} rules */
function fillIn(rules) {
  for (const [name, value] of Object.entries(rules)) {
    for (const input of inputs(name)) {
      if (input.type === "checkbox") input.checked = value.map(String).includes(input.value);
      else input.value = value ?? "";
    }
  }
}

const typedDates = () => String([valueOf("first_day"), valueOf("last_day")]);

function update() {
  const dates = /** @type {HTMLFieldSetElement} */ (find("#season-dates"));
  dates.hidden = dates.disabled = valueOf("length") !== "dates";
  for (const preset of inputs("preset")) {
    const rules = Object.entries(pageData(preset.value));
    preset.checked = rules.every(([name, value]) => valueOf(name) === String(value ?? ""));
  }
}

for (const preset of inputs("preset")) preset.addEventListener("change", () => fillIn(pageData(preset.value)));
for (const radio of inputs("present")) {
  const { firstDay, lastDay } = radio.dataset;
  radio.addEventListener("change", () => {
    // Dates that the admin has typed are kept.
    const shown = inputs("present").some(({ dataset }) => String([dataset.firstDay, dataset.lastDay]) === typedDates());
    if (shown) fillIn({ first_day: firstDay, last_day: lastDay });
  });
}
document.addEventListener("change", update);
addEventListener("pageshow", update);
update();
