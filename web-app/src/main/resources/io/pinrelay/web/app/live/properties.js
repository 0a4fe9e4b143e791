// What a property that a device sets does to a widget. The server has checked the name and the value.
import { pinOf, sourcesOf, streamsOf } from "./model.js";

/** @typedef {import("./model.js").Widget} Widget */

const FLAGS = ["isOnPlay", "isDisabled", "isHidden"];
const NUMBERS = ["min", "max", "step", "maximumFractionDigits", "opacity", "scale", "rotation"];

/** A styled button keeps these inside the objects for its two states. @type {Record<string, string>} */
const STYLED = { Label: "text", Color: "textColor", BackColor: "backgroundColor" };

/**
 * @param {import("./model.js").Model} model @param {number} device @param {string[]} change the pin, the name and the value
 * @returns {Widget[]}
 */
export const withProperty = (model, device, [number, name, ...fields]) =>
  model.widgets.map((widget) =>
    streamsOf(widget).some((stream) => pinOf(stream) === `V${number}`) && sourcesOf(model, widget.deviceId ?? 0).includes(device)
      ? apply(widget, name, parse(name, fields))
      : widget,
  );

/** @param {string} name @param {string[]} fields */
function parse(name, fields) {
  const text = fields.join("\0");
  if (/color$/i.test(name)) return (parseInt(text.slice(1), 16) << 8) | 0xff;
  if (name === "labels" || name === "urls") return fields;
  if (FLAGS.includes(name)) return /^(1|true)$/i.test(text);
  return NUMBERS.includes(name) ? Number(text) : text;
}

/** @param {Widget} widget @param {string} name @param {unknown} value @returns {Widget} */
function apply(widget, name, value) {
  const [, state, part] = /^(on|off)(\w+)/.exec(name) ?? [];
  if (state && widget.type === "STYLED_BUTTON") {
    const field = `${state}ButtonState`;
    return { ...widget, [field]: { ...widget[field], [STYLED[part]]: value } };
  }
  if (widget.pins && (name === "min" || name === "max")) {
    return { ...widget, pins: streamsOf(widget).map((stream) => ({ ...stream, [name]: value })) };
  }
  return { ...widget, [name]: value, ...(name === "color" && { isDefaultColor: false }) };
}
