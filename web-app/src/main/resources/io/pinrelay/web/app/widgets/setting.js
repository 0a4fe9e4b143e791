// The sorts of setting that a widget's form is made of. A name is a path into the widget, such as "pins.0.min".
import { html } from "lit";
import { receiversOf } from "../live/model.js";
import { field, select, textArea, toggle } from "../ui/form.js";
import { pinFields } from "./catalog.js";
import { hexOf, ownColor, rgbOf, storedColor } from "./color.js";

/** @typedef {Record<string, any>} Draft */
/** @typedef {import("../live/model.js").Model} Model */
/**
 * @typedef {object} Setting
 * @property {string} name
 * @property {(widget: Draft) => any} get what its control shows at first
 * @property {(draft: Draft, value: any) => unknown} put
 * @property {(state: {name: string, value: any, onInput: (value: any) => void}, draft: Draft) => unknown} draw
 * @property {(draft: Draft) => boolean} [when] whether it is in the form
 * @property {(draft: Draft) => string | false} [check] what is wrong with it
 * @property {boolean} [steers] whether the form is drawn again when it changes
 */

/** An Arduino Mega has the most pins. */
const PINS = { V: 256, D: 70, A: 70 };

const SWATCHES = { Green: "#23c48e", Teal: "#12a5b8", Violet: "#8b62e0", Pink: "#e0559b", Red: "#d3435c", Orange: "#ed8a19", Yellow: "#f2c500" };

/** @param {Draft} widget @param {string} path @returns {any} */
export const at = (widget, path) => (path ? path.split(".").reduce((part, key) => part?.[key], widget) : widget);

/** The object at a path, which is made if it is missing. @param {Draft} draft @param {string[]} keys */
const reach = (draft, keys) => keys.reduce((part, key) => (part[key] ??= key === "pins" ? [] : {}), draft);

/** @param {string} name @param {Setting["draw"]} draw @param {unknown} [usual] what a missing field means @returns {Setting} */
function plain(name, draw, usual) {
  const keys = name.split(".");
  const key = keys.pop() ?? "";
  return { name, draw, get: (widget) => at(widget, name) ?? usual, put: (draft, value) => (reach(draft, keys)[key] = value) };
}

/** @param {string} name @param {string} label @param {{hint?: string, placeholder?: string}} [more] */
export const text = (name, label, more) => plain(name, (state) => field({ ...state, label, maxlength: 255, ...more }));

/** @param {string} name @param {string} label @param {{hint?: string, min?: number, max?: number, step?: number, usual?: number}} [more] */
export const number = (name, label, more) =>
  plain(name, (state) => field({ ...state, label, type: "number", required: true, ...more }), more?.usual ?? 0);

/** @param {string} name @param {string} label @param {{hint?: string, usual?: boolean}} [more] @returns {Setting} */
export const flag = (name, label, more) => ({ ...plain(name, (state) => toggle({ ...state, label, ...more }), more?.usual), steers: true });

/** A value that is not among the options stays one. @param {string} name @param {string} label @param {[unknown, string][]} options @returns {Setting} */
export function choice(name, label, options) {
  const draw = /** @type {Setting["draw"]} */ (state) => {
    const listed = options.map(([value, label]) => ({ value, label }));
    if (!listed.some(({ value }) => String(value) === String(state.value))) listed.push({ value: state.value, label: `Other (${state.value})` });
    return select({ ...state, label, options: listed });
  };
  const setting = plain(name, draw, options[0]?.[0] ?? 0);
  const put = (/** @type {Draft} */ draft, /** @type {string} */ chosen) => {
    const option = options.find(([value]) => String(value) === chosen);
    if (option) setting.put(draft, option[0]);
  };
  return { ...setting, put };
}

/** A list, with one item on each line. @param {string} name @param {string} label @param {string} hint @returns {Setting} */
export const lines = (name, label, hint) => ({
  name,
  draw: (state) => textArea({ ...state, label, hint, rows: 4, maxlength: 4000 }),
  get: (widget) => (widget[name] ?? []).join("\n"),
  put: (draft, value) => (draft[name] = linesOf(value)),
  check: (draft) => !draft[name]?.length && "Give at least one.",
});

/** @param {string} text */
export const linesOf = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);

/** @param {Model} model @returns {Setting} */
export function target({ devices, tags, widgets }) {
  const selectors = widgets.filter(({ type }) => type === "DEVICE_SELECTOR");
  /** @type {(id: number, label: string) => [number, string]} */
  const option = (id, label) => [id, label];
  const options = [
    ...devices.map(({ id, name }) => option(id, name || `Device ${id}`)),
    ...tags.map(({ id, name }) => option(id, `Tag: ${name ?? id}`)),
    ...selectors.map(({ id, label }) => option(id, label ? `Selector: ${label}` : "Device selector")),
  ];
  return { ...choice("deviceId", "Device", options), get: (widget) => widget.deviceId ?? 0, steers: true };
}

/**
 * @param {Model} model @param {string} label
 * @param {object} wiring
 * @param {string[]} [wiring.paths] of the streams that it sets
 * @param {string} [wiring.sorts] the first letters of the pins that it may be
 * @param {boolean} [wiring.dims] whether a digital pin is driven by PWM
 * @param {boolean} [wiring.optional]
 * @returns {Setting}
 */
export function pin(model, label, { paths = [""], sorts = "V", dims = false, optional = false }) {
  const get = (/** @type {Draft} */ widget) => {
    const { pin = -1, pinType } = at(widget, paths[0]) ?? {};
    return pin < 0 || !pinType ? "" : pinType[0] + pin;
  };
  const all = Object.entries(PINS).flatMap(([sort, length]) => (sorts.includes(sort) ? Array.from({ length }, (_, index) => sort + index) : []));
  return {
    name: `${paths.join("+")}.pin`,
    get,
    check: (draft) => !optional && !get(draft) && "Choose a pin.",
    put(draft, value) {
      const fields = { ...pinFields(value), pwmMode: dims && value[0] === "D" };
      paths.forEach((path) => Object.assign(reach(draft, path ? path.split(".") : []), fields));
    },
    draw(state, draft) {
      const receivers = receiversOf(model, draft.deviceId ?? 0);
      const names = Object.assign({}, ...model.devices.filter(({ id }) => receivers.includes(id)).map(({ pinNames }) => pinNames));
      const pins = [...new Set(["", ...all, state.value])];
      const describe = (/** @type {string} */ each) => [each, dims && each[0] === "D" && "PWM", names[each]].filter(Boolean).join(" · ");
      return select({ ...state, label, options: pins.map((value) => ({ value, label: describe(value) || "None" })) });
    },
  };
}

/** The widget's own colour, or with a name one of its others. @param {string} label @returns {Setting} */
export function color(label, name = "color") {
  const { put } = plain(name, () => "");
  return {
    name,
    steers: true,
    get(widget) {
      const rgb = name === "color" ? ownColor(widget) : rgbOf(at(widget, name));
      return rgb ? hexOf(rgb) : "";
    },
    put(draft, hex) {
      put(draft, hex ? storedColor(hex) : 0);
      if (name === "color") draft.isDefaultColor = !hex;
    },
    draw({ value, onInput }) {
      const swatches = Object.entries({ Default: "", ...SWATCHES });
      const custom = !swatches.some(([, hex]) => hex === value);
      const pick = (/** @type {{target: HTMLInputElement}} */ { target }) => onInput(target.value);
      return html`<fieldset class="swatches" @input=${pick}>
        <legend>${label}</legend>
        ${swatches.map(
          ([title, hex]) =>
            html`<input type="radio" name=${name} value=${hex} title=${title} aria-label=${title} .checked=${hex === value} .style=${hex && `--swatch: ${hex}`} />`,
        )}
        <input type="color" class=${custom ? "chosen" : ""} title="Another colour" aria-label="Another colour" .value=${value || "#0967c2"} />
      </fieldset>`;
    },
  };
}
