// The kinds of widget. Their types and fields are the legacy apps', so that an imported dashboard needs no conversion.
//
//   await board.addWidget(newWidget(kindOf("GAUGE"), board.model));
//   await board.addWidget(suggest(device.id, "V1", "21.5")[0]);
import { streamsOf } from "../live/model.js";
import { strokes } from "../ui/icon.js";
import { numberOf } from "./reading.js";

/** @typedef {{width: number, height: number}} Size */
/**
 * @typedef {object} Kind
 * @property {string} type
 * @property {string} title
 * @property {string} group
 * @property {unknown} icon ready to be drawn
 * @property {Size} size of a new one, in cells
 * @property {Size} least
 * @property {Record<string, any>} fields of a new one
 * @property {string} face the module that draws it, relative to this one
 */

const RING = "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0";
const BOX = "M3 6h18v12H3z";

const stream = (max = 0) => ({ pinType: "VIRTUAL", pin: -1, pwmMode: false, rangeMappingOn: false, min: 0, max });
const streams = (count = 0, max = 0) => Array.from({ length: count }, () => stream(max));

const SLIDER = { ...stream(255), sendOnReleaseOn: true, frequency: 0, maximumFractionDigits: 0, showValueOn: true };
const STEP = { ...stream(100), step: 1, isArrowsOn: false, isLoopOn: false, isSendStep: false, showValueOn: true };
const CHOICE = { ...stream(), labels: ["Off", "Low", "High"] };
const DISPLAY = { ...stream(100), frequency: 0 };
const TIMES = { ...stream(), isStartStopAllowed: true, isDayOfWeekAllowed: true };
const TERMINAL = { ...stream(), autoScrollOn: true, terminalInputOn: true, attachNewLine: false };

/** Type, title, face, size, least size, icon and fields. @type {Record<string, [string, string, string, string, string, string, object][]>} */
const GROUPS = {
  Controls: [
    ["BUTTON", "Button", "button", "2x1", "2x1", `${RING}M12 7.5V12m-3-2.5a4.2 4.2 0 1 0 6 0`, { ...stream(1), pushMode: true }],
    ["STYLED_BUTTON", "Styled button", "button", "4x1", "2x1", "M7 7h10a4 5 0 0 1 0 10H7A4 5 0 0 1 7 7m2 5h6", { ...stream(1), pushMode: true }],
    ["SWITCH", "Switch", "switch", "2x1", "2x1", "M8 7h8a5 5 0 0 1 0 10H8A5 5 0 0 1 8 7m6 5a2 2 0 1 0 4 0 2 2 0 1 0-4 0", stream(1)],
    ["SLIDER", "Slider", "slider", "8x1", "2x1", "M3 12h8m6 0h4m-10 0a3 3 0 1 0 6 0 3 3 0 1 0-6 0", SLIDER],
    ["VERTICAL_SLIDER", "Vertical slider", "slider", "2x3", "1x2", "M12 3v4m0 6v8M9 10a3 3 0 1 0 6 0 3 3 0 1 0-6 0", SLIDER],
    ["STEP", "Step", "step", "4x1", "2x1", "M3 12h6m5 0h7m-3.5-3.5v7", STEP],
    ["VERTICAL_STEP", "Vertical step", "step", "2x2", "1x2", "M8.5 7h7M12 3.5v7M8.5 18h7", STEP],
    ["MENU", "Menu", "menu", "4x1", "2x1", `${BOX}m10 5 2.5 2.5L18 11`, CHOICE],
    ["SEGMENTED_CONTROL", "Segmented control", "segments", "4x1", "2x1", "M3 8h18v8H3zm6 0v8m6-8v8", CHOICE],
    ["TEXT_INPUT", "Text input", "text-input", "4x1", "2x1", `${BOX}m4 3.5v5`, { ...stream(), limit: 0 }],
    ["NUMBER_INPUT", "Number input", "number-input", "4x1", "2x1", "M10 4 8 20m8-16-2 16M5 9h15M4 15h15", { ...stream(100), step: 1 }],
    ["TIME_INPUT", "Time input", "time-input", "4x1", "3x1", `${RING}M12 7v5l3 2`, TIMES],
    ["RGB", "Colour picker", "color-picker", "4x2", "3x2", "M12 3c4 5 6.5 8 6.5 11.5a6.5 6.5 0 0 1-13 0C5.5 11 8 8 12 3", { splitMode: false, sendOnReleaseOn: true, pins: streams(3, 255) }],
    ["TWO_AXIS_JOYSTICK", "Joystick", "joystick", "4x2", "2x2", `${RING}M11 10a3 3 0 1 0 6 0 3 3 0 1 0-6 0`, { split: false, autoReturnOn: true, frequency: 100, pins: streams(2, 255) }],
  ],
  Displays: [
    ["LABELED_VALUE_DISPLAY", "Value", "value", "4x1", "2x1", "m4 9 2.5-2v10M11 9c1-3.5 7-2 4.5 2L11 17h6m3.5 0h.1", DISPLAY],
    ["GAUGE", "Gauge", "gauge", "4x2", "2x1", "M5.5 19a9 9 0 1 1 13 0M12 13l4-4", DISPLAY],
    ["LEVEL_DISPLAY", "Level", "level", "4x1", "2x1", "M3 8h18v8H3zm3.5 3v2m3-2v2m3-2v2", { ...DISPLAY, showValueOn: true }],
    ["VERTICAL_LEVEL_DISPLAY", "Vertical level", "level", "2x2", "1x2", "M8 3h8v18H8zm3 14.5h2m-2-3h2m-2-3h2", { ...DISPLAY, showValueOn: true }],
    ["LED", "LED", "led", "2x1", "1x1", "M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0m4-9v2m0 14v2M3 12h2m14 0h2M5.5 5.5 7 7m10 10 1.5 1.5m0-13L17 7M7 17l-1.5 1.5", stream(255)],
    ["ENHANCED_GRAPH", "Chart", "../../charts/chart-widget", "8x4", "4x3", "M4 4v16h16M8 15l3.5-5 3.5 3 4-6", { dataStreams: [], selectedPeriods: ["LIVE", "ONE_HOUR", "SIX_HOURS", "DAY", "WEEK", "MONTH", "ONE_YEAR"] }],
    ["LCD", "LCD", "lcd", "8x2", "4x1", `${BOX}m4 4.5h10m-10 3h6`, { advancedMode: false, frequency: 0, pins: streams(2) }],
    ["TERMINAL", "Terminal", "terminal", "8x3", "4x2", "M3 5h18v14H3zm4 4.5 3 2.5-3 2.5m6 .5h4", TERMINAL],
    ["TABLE", "Table", "table", "8x3", "4x2", "M3 5h18v14H3zm0 4.7h18M3 14.3h18M14 5v14", { ...stream(), isClickableRows: false }],
  ],
  Layout: [
    ["TABS", "Tabs", "other", "8x1", "8x1", "M3 19V5h8v4h10v10zM11 5h7v4", { tabId: -1, tabs: [{ id: 0, label: "Main" }, { id: 1, label: "More" }] }],
    ["DEVICE_SELECTOR", "Device selector", "selector", "8x1", "2x1", "M4 8h9v9H4zm3-3v3m3-3v3M7 17v3m3-3v3m6.5-9 2.2 2.5L21 11", {}],
  ],
};

/** @param {string} text such as 4x2 */
function sizeOf(text) {
  const [width, height] = text.split("x").map(Number);
  return { width, height };
}

/** Those that can be added. @type {Kind[]} */
export const kinds = Object.entries(GROUPS).flatMap(([group, rows]) =>
  rows.map(([type, title, face, size, least, path, fields]) => ({
    type,
    title,
    group,
    fields,
    icon: strokes(path),
    size: sizeOf(size),
    least: sizeOf(least),
    face: `./faces/${face}.js`,
  })),
);

const BY_TYPE = new Map(kinds.map((kind) => [kind.type, kind]));

/** @type {Record<string, string>} */
const TITLES = { RTC: "Clock", EMAIL: "E-mail", EVENTOR: "Rules", SMS: "SMS", QR: "QR code" };

/** Any type has a kind, also one that we do not draw. @param {string} type @returns {Kind} */
export function kindOf(type) {
  if (type === "DIGIT4_DISPLAY") return { ...kindOf("LABELED_VALUE_DISPLAY"), type };
  const known = BY_TYPE.get(type);
  if (known) return known;
  const words = type.slice(0, 1) + type.slice(1).toLowerCase().replaceAll("_", " ");
  const title = Object.hasOwn(TITLES, type) ? TITLES[type] : words;
  return { type, title, group: "", icon: strokes(BOX), size: sizeOf("2x1"), least: sizeOf("1x1"), fields: {}, face: "./faces/other.js" };
}

/**
 * A widget that has no id, place or pin yet.
 * @param {Kind} kind @param {{devices: {id: number}[]}} model @returns {Record<string, any>}
 */
export function newWidget({ type, size, fields }, { devices }) {
  const ids = devices.map(({ id }) => id);
  const widget = { type, ...size, isDefaultColor: true, ...structuredClone(fields) };
  if (type === "DEVICE_SELECTOR") return { ...widget, deviceIds: ids, value: ids[0] ?? 0 };
  return "pin" in fields || "pins" in fields ? { ...widget, deviceId: ids[0] ?? 0 } : widget;
}

/** "V1" as the fields of a stream. @param {string} pin */
export const pinFields = (pin) => ({
  pinType: { D: "DIGITAL", A: "ANALOG" }[pin[0]] ?? "VIRTUAL",
  pin: pin ? Number(pin.slice(1)) : -1,
});

/**
 * The widgets that suit a pin, best first, each ready for `board.addWidget`.
 * @param {number} deviceId @param {string} pin @param {string | string[]} value its last one
 */
export function suggest(deviceId, pin, value = "") {
  const fields = Array.isArray(value) ? value : String(value).split("\0");
  return choicesFor(pin, fields).map(([type, settings]) => {
    const widget = Object.assign(newWidget(kindOf(type), { devices: [{ id: deviceId }] }), { label: pin }, settings);
    streamsOf(widget).forEach((each) => Object.assign(each, pinFields(pin)));
    if (type === "ENHANCED_GRAPH") {
      const line = { title: pin, graphType: "LINE", functionType: "AVG", targetId: deviceId, pin: { ...stream(), ...pinFields(pin) } };
      return { ...newWidget(kindOf(type), { devices: [] }), label: pin, dataStreams: [line] };
    }
    return widget;
  });
}

/** @param {string} pin @param {string[]} fields @returns {[string, object?][]} */
function choicesFor(pin, fields) {
  const VALUE = "LABELED_VALUE_DISPLAY";
  const numbers = fields.map(numberOf);
  if (fields[0] === "p" && fields.length === 4) return [["LCD", { advancedMode: true }]];
  if (fields.length > 1 && ["add", "update", "pick"].includes(fields[0])) return [["TABLE"]];
  if (fields.length === 3 && numbers.every((each) => Number.isInteger(each) && each >= 0 && each <= 255)) return [["RGB"], [VALUE]];
  const [number] = numbers;
  if (fields.length > 1 || Number.isNaN(number)) {
    return fields.at(-1)?.endsWith("\n") ? [["TERMINAL"], [VALUE]] : [[VALUE], ["TERMINAL"], ["TEXT_INPUT"]];
  }
  if (/^[01]$/.test(fields[0])) return [["SWITCH"], ["LED", { max: 1 }], [VALUE], ["ENHANCED_GRAPH"]];
  const max = [100, 255, 1023, 4095].find((each) => Math.abs(number) <= each) ?? 10 ** Math.ceil(Math.log10(Math.abs(number)));
  const range = { min: number < 0 ? -max : 0, max };
  /** @type {[string, object?][]} */
  const displays = [["GAUGE", range], [VALUE], ["ENHANCED_GRAPH"], ["LEVEL_DISPLAY", range]];
  return pin[0] === "V" ? [...displays, ["SLIDER", range]] : displays;
}
