// Which settings each kind of widget has. Those in one array stand side by side.
import { tabsOf } from "../live/layout.js";
import { toggle } from "../ui/form.js";
import { at, choice, color, flag, lines, linesOf, number, pin, target, text } from "./setting.js";

/** @typedef {import("./setting.js").Setting} Setting */
/** @typedef {import("./setting.js").Draft} Draft */
/** @typedef {import("./setting.js").Model} Model */
/** @typedef {Array<Setting | Setting[]>} Form */

/** @type {(test: (draft: Draft) => boolean, setting: Setting) => Setting} */
const when = (test, setting) => ({ ...setting, when: test });

/** @param {string} low @param {string} high @param {string} stream its path and a dot @returns {Setting[]} */
const range = (low = "Minimum", high = "Maximum", stream = "") => [
  number(`${stream}min`, low),
  { ...number(`${stream}max`, high), check: (draft) => isEmpty(draft, stream) && `It must differ from “${low}”.` },
];

/** Both are 0 in a widget that has no range of its own. @param {Draft} draft @param {string} stream */
const isEmpty = (draft, stream) => !!at(draft, `${stream}max`) && at(draft, `${stream}max`) === at(draft, `${stream}min`);

/** @param {string} name @param {string} label @param {number[]} spans in milliseconds @param {string} never */
const interval = (name, label, never, spans) =>
  choice(name, label, [[0, never], ...spans.map((ms) => /** @type {[number, string]} */ ([ms, `Every ${ms / 1000} s`]))]);

const POLLING = interval("frequency", "Ask the device for it", "Never: the device sends it", [1000, 2000, 5000, 10_000, 30_000, 60_000]);
const PACE = interval("frequency", "Send while moving", "As often as possible", [100, 200, 500, 1000]);
const SENDING = [flag("sendOnReleaseOn", "Send only on release"), when((draft) => !draft.sendOnReleaseOn, PACE)];
const SHOW_VALUE = flag("showValueOn", "Show the value", { usual: true });
const MAPPING = flag("rangeMappingOn", "Map to the range", { hint: "Shows 0 as the minimum and 1023 as the maximum." });
const FORMAT = text("valueFormatting", "Format", { placeholder: "/pin.#/ °C", hint: "/pin/ is the value as sent, /pin./ is rounded, and /pin.##/ has two decimals." });
const STEP = { ...number("step", "Step", { usual: 1 }), check: (/** @type {Draft} */ { step = 1 }) => step <= 0 && "It must be above 0." };
const LOOP = flag("isLoopOn", "Start again at the other end");
const ON_OFF = range("Value when off", "Value when on");
const MODE = choice("pushMode", "Mode", [[false, "Switch: each press turns it on or off"], [true, "Push: on while it is held"]]);

/** @param {Model} model @param {Parameters<typeof pin>[2]} wiring */
const wire = (model, wiring = {}) => [target(model), pin(model, "Pin", wiring)];

const OUTPUT = { sorts: "VD" };
const DIMMER = { sorts: "VD", dims: true };
const INPUT = { sorts: "VDA" };

/** Several values, on a pin each or together on one. @param {Model} model @param {string} split its field @param {string[]} parts @returns {Form} */
function channels(model, split, parts) {
  const paths = parts.map((_, index) => `pins.${index}`);
  const merged = pin(model, "Pin", { paths });
  const mode = flag(split, "A pin for each value", { hint: `Otherwise one virtual pin gets ${parts.join(", ").toLowerCase()} together.` });
  return [
    { ...mode, put: (draft, value) => (mode.put(draft, value), value || merged.put(draft, merged.get(draft).replace(/^[DA].*/, ""))) },
    [target(model), when((draft) => !draft[split], merged)],
    ...parts.map((part, index) => [
      when((draft) => !!draft[split], pin(model, `${part} pin`, { ...DIMMER, paths: [paths[index]], optional: index > 0 })),
      ...range(`${part} from`, `${part} to`, `${paths[index]}.`),
    ]),
  ];
}

/** @param {Model} model @returns {Form} */
function lcd(model) {
  const both = pin(model, "Pin", { paths: ["pins.0", "pins.1"] });
  const mode = flag("advancedMode", "The device places the text", { hint: "With lcd.print(x, y, text) and lcd.clear()." });
  const simple = (/** @type {Setting} */ setting) => when((draft) => !draft.advancedMode, setting);
  return [
    { ...mode, put: (draft, value) => (mode.put(draft, value), value && both.put(draft, both.get(draft).replace(/^[DA].*/, ""))) },
    [target(model), when((draft) => !!draft.advancedMode, both)],
    [pin(model, "First pin", { ...INPUT, paths: ["pins.0"] }), pin(model, "Second pin", { ...INPUT, paths: ["pins.1"], optional: true })].map(simple),
    simple(text("textFormatLine1", "First line", { placeholder: "/pin0/" })),
    simple(text("textFormatLine2", "Second line", { placeholder: "/pin1/", hint: "/pin0/ and /pin1/ are the two values; /pin0.#/ has one decimal." })),
    simple(POLLING),
  ];
}

/** A tab keeps its id, and so its widgets, when it is moved or renamed. @type {Setting} */
const TABS = {
  ...lines("tabs", "Tabs", "One on each line. The widgets of a tab that you remove go to the first."),
  get: (widget) => (widget.tabs ?? []).map((/** @type {Draft} */ { id, label }) => label || `Tab ${id + 1}`).join("\n"),
  put(draft, value) {
    /** @type {Draft[]} */
    const before = draft.tabs ?? [];
    const unclaimed = new Set(before);
    const claim = (/** @type {Draft | undefined} */ tab) => (tab && unclaimed.delete(tab) ? tab : undefined);
    let lastId = Math.max(-1, ...before.map(({ id = 0 }) => id));
    const labels = linesOf(value);
    const kept = labels.map((label) => claim([...unclaimed].find((tab) => tab.label === label)));
    draft.tabs = labels.map((label, index) => ({ ...(kept[index] ?? claim(before[index]) ?? { id: ++lastId }), label }));
  },
};

/** @param {Model} model @returns {Form} */
const selectable = ({ devices }) =>
  devices.map(({ id, name }, index) => ({
    name: `device-${id}`,
    draw: (state) => toggle({ ...state, label: name || `Device ${id}` }),
    get: (widget) => !!widget.deviceIds?.includes(id),
    put(draft, offered) {
      const others = (draft.deviceIds ?? []).filter((/** @type {number} */ other) => other !== id);
      draft.deviceIds = offered ? [...others, id] : others;
      if (!draft.deviceIds.includes(draft.value)) draft.value = draft.deviceIds[0];
    },
    check: (draft) => index === devices.length - 1 && !draft.deviceIds?.length && "Choose at least one device.",
  }));

/** By type, without VERTICAL_. @type {Record<string, (model: Model) => Form>} */
const FORMS = {
  BUTTON: (model) => [wire(model, OUTPUT), MODE, ON_OFF, [text("offLabel", "Text when off"), text("onLabel", "Text when on")]],
  STYLED_BUTTON: (model) => [
    wire(model, OUTPUT),
    MODE,
    ON_OFF,
    [text("offButtonState.text", "Text when off"), text("onButtonState.text", "Text when on")],
    [
      choice("edge", "Corners", [["ROUNDED", "Rounded"], ["SHARP", "Sharp"], ["PILL", "Pill"]]),
      choice("buttonStyle", "Style", [["SOLID", "Solid"], ["OUTLINE", "Outline"]]),
    ],
    color("Colour when off", "offButtonState.backgroundColor"),
    color("Colour when on", "onButtonState.backgroundColor"),
  ],
  SWITCH: (model) => [wire(model, OUTPUT), ON_OFF],
  SLIDER: (model) => [wire(model, DIMMER), [...range(), number("maximumFractionDigits", "Decimals", { min: 0, max: 6, step: 1 })], ...SENDING, SHOW_VALUE],
  STEP: (model) => [
    wire(model, DIMMER),
    [...range(), STEP],
    flag("isSendStep", "Send the step, not the value"),
    when((draft) => !draft.isSendStep, LOOP),
    flag("isArrowsOn", "Arrows instead of − and +"),
    SHOW_VALUE,
  ],
  MENU: (model) => [wire(model), lines("labels", "Choices", "One on each line. The first sends 1, the second 2, and so on.")],
  SEGMENTED_CONTROL: (model) => FORMS.MENU(model),
  TEXT_INPUT: (model) => [wire(model), [text("hint", "Placeholder"), number("limit", "Most characters", { min: 0, max: 65_000, step: 1, hint: "0 is no limit." })]],
  NUMBER_INPUT: (model) => [wire(model, DIMMER), range(), [STEP, text("suffix", "Unit")], LOOP],
  TIME_INPUT: (model) => [
    wire(model),
    flag("isStartStopAllowed", "Ask for a stop time too"),
    flag("isDayOfWeekAllowed", "Ask for the days of the week"),
    flag("isSunsetSunriseAllowed", "Offer sunrise and sunset"),
    flag("isTimezoneAllowed", "Ask for the time zone"),
  ],
  RGB: (model) => [...channels(model, "splitMode", ["Red", "Green", "Blue"]), ...SENDING],
  TWO_AXIS_JOYSTICK: (model) => [...channels(model, "split", ["X", "Y"]), flag("autoReturnOn", "Return to the centre"), PACE],
  LABELED_VALUE_DISPLAY: (model) => [wire(model, INPUT), FORMAT, POLLING, MAPPING, range().map((each) => when((draft) => !!draft.rangeMappingOn, each))],
  DIGIT4_DISPLAY: (model) => FORMS.LABELED_VALUE_DISPLAY(model),
  GAUGE: (model) => [wire(model, INPUT), range(), FORMAT, POLLING, MAPPING],
  LEVEL_DISPLAY: (model) => [...FORMS.GAUGE(model), SHOW_VALUE, flag("isAxisFlipOn", "Fill from the other end")],
  LED: (model) => [wire(model), number("max", "Value at full brightness", { min: 0, max: 255, usual: 255 })],
  LCD: lcd,
  TERMINAL: (model) => [
    wire(model),
    flag("terminalInputOn", "Show a line to type in"),
    when((draft) => !!draft.terminalInputOn, flag("attachNewLine", "End what is sent with a new line")),
    flag("autoScrollOn", "Follow the newest line"),
  ],
  TABLE: (model) => [wire(model), flag("isClickableRows", "Rows can be selected", { hint: "The device gets select or deselect, and the row's id." })],
  DEVICE_SELECTOR: selectable,
};

/** @param {Draft} widget @param {Model} model @returns {Form} */
export function formOf(widget, model) {
  if (widget.type === "TABS") return [TABS];
  const type = widget.type.replace("VERTICAL_", "");
  const tabs = tabsOf(model.widgets).map(({ id = 0, label }) => /** @type {[number, string]} */ ([id, label || `Tab ${id + 1}`]));
  const naming = [text("label", "Label"), ...(tabs.length > 1 ? [choice("tabId", "Tab", tabs)] : [])];
  if (!Object.hasOwn(FORMS, type)) return [naming];
  return [naming, ...FORMS[type](model), ...(type === "STYLED_BUTTON" || type === "RGB" ? [] : [color("Colour")])];
}
