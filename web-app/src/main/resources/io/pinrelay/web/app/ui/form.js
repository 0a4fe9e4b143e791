// Forms that say what is wrong beside the field, and keep what was typed.
//
//   form({ action: "Save", submit: ({ name }) => api("PATCH", path, { name }) },
//     html`${field({ label: "Name", name: "name", value: device.name, required: true, maxlength: 50 })}`)
//
// `submit` runs once the fields keep their own rules. It gets text, a number (or null) for type "number", and a boolean
// for a toggle. If it throws a FieldError, that is shown at its field; any other error is shown above the buttons.
// Wrap short fields in <div class="fields"> to put them side by side.
import { html, nothing } from "lit";
import { messageOf } from "../api/client.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */
/** @typedef {Record<string, any>} Values */
/** @typedef {{label: string, name: string, hint?: unknown, disabled?: boolean, onInput?: (value: any) => void}} Labelled */
/**
 * @typedef {object} FormOptions
 * @property {string} action the submit button's text
 * @property {(values: Values) => unknown} submit
 * @property {boolean} [danger]
 * @property {() => void} [cancel] adds a Cancel button
 * @property {Record<number, string>} [blame] the field that an ApiError of each status is about
 */

export class FieldError extends Error {
  /** @param {string} field its name @param {string} message */
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

/** @param {FormOptions} options @param {unknown} fields */
export const form = (options, fields) =>
  html`<form class="stack" novalidate @submit=${(/** @type {SubmitEvent} */ event) => submit(event, options)}>
    ${fields}
    <div class="form-error notice bad" role="alert"></div>
    <div class="form-actions">
      ${options.cancel ? html`<button type="button" class="button" @click=${options.cancel}>Cancel</button>` : nothing}
      <button type="submit" class="button primary ${options.danger ? "danger" : ""}">${options.action}</button>
    </div>
  </form>`;

/**
 * An "email" is text with that keyboard: browsers refuse or rewrite addresses that the server takes, such as zoë@….
 * @param {Labelled & {type?: string, value?: string | number | null, required?: boolean, autofocus?: boolean,
 *   placeholder?: string, autocomplete?: string, minlength?: number, maxlength?: number, pattern?: string,
 *   min?: number, max?: number, step?: number}} field
 */
export const field = (field) =>
  labelled(
    field,
    html`<input
      class="input"
      name=${field.name}
      type=${field.type && field.type !== "email" ? field.type : "text"}
      inputmode=${field.type === "email" ? "email" : nothing}
      autocapitalize=${field.type === "email" ? "none" : nothing}
      .value=${String(field.value ?? "")}
      ?required=${field.required}
      ?disabled=${field.disabled}
      ?autofocus=${field.autofocus}
      placeholder=${field.placeholder ?? nothing}
      autocomplete=${field.autocomplete ?? "off"}
      minlength=${field.minlength ?? nothing}
      maxlength=${field.maxlength ?? nothing}
      pattern=${field.pattern ?? nothing}
      min=${field.min ?? nothing}
      max=${field.max ?? nothing}
      step=${field.step ?? (field.type === "number" ? "any" : nothing)}
    />`,
  );

/** @param {Labelled & {value?: string, rows?: number, required?: boolean, maxlength?: number, placeholder?: string}} field */
export const textArea = (field) =>
  labelled(
    field,
    html`<textarea
      class="input"
      name=${field.name}
      rows=${field.rows ?? 3}
      .value=${field.value ?? ""}
      ?required=${field.required}
      ?disabled=${field.disabled}
      placeholder=${field.placeholder ?? nothing}
      maxlength=${field.maxlength ?? nothing}
    ></textarea>`,
  );

/** @param {Labelled & {value?: unknown, options: ReadonlyArray<{value: unknown, label: string}>}} field */
export const select = (field) =>
  labelled(
    field,
    html`<select class="input" name=${field.name} aria-label=${field.label} ?disabled=${field.disabled}>
      ${field.options.map(
        ({ value, label }) =>
          html`<option value=${String(value)} ?selected=${String(value) === String(field.value)}>${label}</option>`,
      )}
    </select>`,
  );

/** @param {Labelled & {value?: boolean}} field */
export const toggle = (field) =>
  labelled(
    field,
    html`<input type="checkbox" role="switch" class="switch" name=${field.name} .checked=${!!field.value} ?disabled=${field.disabled} />`,
    "toggle",
  );

/** Gives a control of your own a label, a hint and a place for its error. @param {Labelled} field @param {unknown} control */
export function labelled({ label, hint, onInput }, control, layout = "") {
  const changed = (/** @type {Event} */ event) => {
    const target = /** @type {Control} */ (event.target);
    mark(target, "");
    onInput?.(valueOf(target));
  };
  return html`<div class="field" @input=${changed}>
    <label class=${layout}><span>${label}</span>${control}</label>
    ${hint ? html`<p class="muted small">${hint}</p>` : nothing}
    <p class="field-error" role="alert"></p>
  </div>`;
}

/** @param {Control} control */
function valueOf(control) {
  if (control.type === "checkbox") return /** @type {HTMLInputElement} */ (control).checked;
  if (control.type === "number") return control.value === "" ? null : Number(control.value);
  return control.inputMode === "email" ? control.value.trim() : control.value;
}

/** In our words: a browser's are long, and in its own language. @param {Control} control */
function problemOf(control) {
  const { validity, validationMessage, type, min, max, step, minLength, maxLength } = /** @type {HTMLInputElement} */ (control);
  if (!validationMessage) return "";
  if (validity.badInput) return type === "time" ? "Give the whole time." : "Give a number.";
  if (validity.valueMissing) return "Fill this in.";
  if (validity.tooShort) return `Use at least ${minLength} characters.`;
  if (validity.tooLong) return `Use at most ${maxLength} characters.`;
  if (validity.rangeUnderflow) return `It must be ${min} or more.`;
  if (validity.rangeOverflow) return `It must be ${max} or less.`;
  return validity.stepMismatch && type === "number" && step === "1" ? "Give a whole number." : "This is not a valid value.";
}

/** @param {Control} control @param {string} problem empty if there is none */
function mark(control, problem) {
  const place = control.closest(".field")?.querySelector(".field-error");
  if (place) place.textContent = problem;
  control.ariaInvalid = problem ? "true" : null;
  return !!place;
}

/** @param {SubmitEvent} event @param {FormOptions} options */
async function submit(event, options) {
  event.preventDefault();
  const element = /** @type {HTMLFormElement} */ (event.currentTarget);
  const button = /** @type {HTMLElement} */ (element.querySelector(":scope > .form-actions > [type=submit]"));
  const summary = /** @type {HTMLElement} */ (element.querySelector(":scope > .form-error"));
  if (button.ariaBusy) return;
  const controls = [.../** @type {NodeListOf<Control>} */ (element.querySelectorAll(":is(input, select, textarea)[name]"))];
  summary.textContent = "";
  for (const control of controls) mark(control, problemOf(control));
  const invalid = controls.find((control) => control.validationMessage);
  if (invalid) return invalid.focus();

  button.ariaBusy = "true";
  try {
    const given = controls.filter((control) => control.type !== "radio" || control.matches(":checked"));
    await options.submit(Object.fromEntries(given.map((control) => [control.name, valueOf(control)])));
  } catch (/** @type {any} */ error) {
    const name = error instanceof FieldError ? error.field : options.blame?.[error?.status];
    const culprit = controls.find((control) => control.name === name);
    if (culprit && mark(culprit, messageOf(error))) culprit.focus();
    else Object.assign(summary, { textContent: messageOf(error) }).scrollIntoView({ block: "nearest" });
  } finally {
    button.ariaBusy = null;
  }
}
