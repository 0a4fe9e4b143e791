// The blanks of a rule's sentence. Each writes into the draft only when it is touched, so all else stays as it was.
import { html } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { pinOf } from "../live/model.js";
import { field, select } from "../ui/form.js";
import { pinFields } from "../widgets/catalog.js";
import { UNITS, pinName, targetName, unitOf } from "./sentence.js";

/** @typedef {import("./sentence.js").Rule} Rule */
/** @typedef {Partial<Parameters<typeof field>[0]>} More */

const PINS = Object.entries({ V: 256, D: 70, A: 70 }).flatMap(([sort, length]) => Array.from({ length }, (_, index) => sort + index));

/** Words and blanks that run on like text. @param {...unknown} parts */
export const phrase = (...parts) => html`<div class="phrase">${parts.map((part) => (typeof part === "string" && part ? html`<span>${part}</span>` : part))}</div>`;

export class Blanks {
  /** @param {Rule} rule the draft @param {import("../live/model.js").Model} model @param {() => void} redraw */
  constructor(rule, model, redraw) {
    this.rule = rule;
    this.model = model;
    this.redraw = redraw;
  }

  /** A handler that changes the draft, and with it the sentence. @template T @param {(value: T) => unknown} change */
  steer(change) {
    return (/** @type {T} */ value) => {
      change(value);
      this.redraw();
    };
  }

  /** @param {string} label @param {Rule} part @param {string} key @param {More} [more] */
  text(label, part, key, more) {
    return field({ label, name: key, value: part[key], required: true, onInput: (value) => (part[key] = value), ...more });
  }

  /** @param {string} label @param {Rule} part @param {string} key */
  number(label, part, key) {
    return this.text(label, part, key, { type: "number" });
  }

  /**
   * A value that is not among the options stays one.
   * @param {string} label @param {string} value @param {Record<string, string>} options @param {(value: string) => unknown} change
   */
  choice(label, value, options, change) {
    const all = Object.entries({ ...options, [value]: options[value] ?? value }).map(([value, label]) => ({ value, label }));
    return select({ label, name: label, value, options: all, onInput: this.steer(change) });
  }

  device() {
    const { model, rule } = this;
    const selectors = model.widgets.filter(({ type }) => type === "DEVICE_SELECTOR");
    const ids = [...[...model.devices, ...model.tags, ...selectors].map(({ id }) => id), rule.deviceId];
    const options = Object.fromEntries(ids.map((id) => [id, targetName(model, id)]));
    return this.choice("Device", String(rule.deviceId), options, (id) => (rule.deviceId = Number(id)));
  }

  /** Pins with names come first. @param {string} label @param {Rule} stream */
  pin(label, stream) {
    const value = pinOf(stream) ?? "";
    const named = [...new Set([...PINS, value])].map((pin) => [pin, pin ? pinName(this.model, this.rule.deviceId, pin) : "a pin"]);
    const sorted = named.filter(([pin]) => pin || !value).sort((one, other) => Number(one[0] === one[1]) - Number(other[0] === other[1]));
    const options = sorted.map(([value, label]) => ({ value, label }));
    const onInput = (/** @type {string} */ pin) => Object.assign(stream, pinFields(pin), { pwmMode: false });
    return keyed(this.rule.deviceId, select({ label, name: label, value, options, onInput }));
  }

  /** @param {Rule} part @param {string} key @param {number} perSecond of what is stored there */
  duration(part, key, perSecond) {
    const seconds = (part[key] ?? 0) / perSecond;
    let size = unitOf(seconds)[1];
    let count = seconds / size;
    const store = () => (part[key] = Math.round(count * size * perSecond));
    const options = UNITS.map(([unit, value]) => ({ value, label: `${unit}s` })).reverse();
    const counted = (/** @type {number} */ value) => {
      count = value;
      store();
    };
    const measured = (/** @type {string} */ value) => {
      size = Number(value);
      store();
    };
    return keyed(seconds, [
      field({ label: "How long", name: "duration", type: "number", value: count, min: 0, required: true, onInput: counted }),
      select({ label: "Unit", name: "unit", value: size, options, onInput: measured }),
    ]);
  }
}
