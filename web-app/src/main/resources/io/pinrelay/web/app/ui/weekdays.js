// A form's choice of days, which are numbered from 1 for Monday.
import { html } from "lit";
import { FieldError } from "./form.js";

export const SHORT_DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
export const ALL_DAYS = SHORT_DAYS.map((_, index) => index + 1);

/** @param {number[]} chosen @param {(days: number[]) => unknown} onInput */
export function weekdays(chosen, onInput) {
  const changed = (/** @type {Event} */ event) => {
    const boxes = /** @type {HTMLElement} */ (event.currentTarget).querySelectorAll("input");
    onInput(ALL_DAYS.filter((day) => boxes[day - 1].checked));
  };
  return html`<div class="field">
    <div class="weekdays" role="group" aria-label="Days" @input=${changed}>
      ${SHORT_DAYS.map((day, index) => html`<label><input type="checkbox" name=${day} ?checked=${chosen.includes(index + 1)} />${day}</label>`)}
    </div>
    <p class="field-error" role="alert"></p>
  </div>`;
}

/** For the form's `submit`. @param {number[]} days */
export function requireADay(days) {
  if (days.length === 0) throw new FieldError(SHORT_DAYS[0], "Choose at least one day.");
}
