// Each sort of rule: how it is offered, what it starts as, and its sentence with blanks to fill in.
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { textArea, toggle } from "../ui/form.js";
import { ALL_DAYS, weekdays } from "../ui/weekdays.js";
import { pinFields } from "../widgets/catalog.js";
import { phrase } from "./blanks.js";
import { ownZone, secondOf, toOwn, toUtc, typed } from "./clock.js";
import { CONDITIONS } from "./sentence.js";

/** @typedef {import("./sentence.js").Rule} Rule */
/** @typedef {import("./blanks.js").Blanks} Blanks */
/** @typedef {{icon: import("../ui/icon.js").IconName, title: string, example: string, start: () => Rule, blanks: (blanks: Blanks) => unknown}} Form */

const METHODS = Object.fromEntries(["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"].map((method) => [method, method]));

/** @param {Rule} trigger @param {string} message */
const notifying = (trigger, message) => ({ type: "EVENTOR", ...trigger, actions: [{ type: "NOTIFY", message }] });

/** @type {Record<import("./sentence.js").Sort, Form>} */
export const SORTS = {
  value: {
    icon: "rule",
    title: "A pin's value",
    example: "When V1 is above 30, notify me",
    start: () => notifying({ triggerPin: pinFields("V1"), condition: { type: "GT" } }, "{DEVICE_NAME} reports /pin/"),
    blanks: value,
  },
  time: {
    icon: "clock",
    title: "A time of day",
    example: "On weekdays at 06:30, set V2 to 1",
    start: () => ({ type: "EVENTOR", triggerTime: { localTime: "07:00", tzName: ownZone }, actions: [{ type: "SETPIN", pin: pinFields("V1"), value: "1" }] }),
    blanks: time,
  },
  timer: {
    icon: "refresh",
    title: "A daily timer",
    example: "Set V2 to 1 at 18:00 and to 0 at 23:00",
    start: () => ({ type: "TIMER", ...pinFields("V1"), startTime: toUtc(secondOf("18:00")), startValue: "1", stopTime: toUtc(secondOf("23:00")), stopValue: "0" }),
    blanks: timer,
  },
  offline: {
    icon: "offline",
    title: "A device goes offline",
    example: "When it has been offline for 5 minutes, mail me",
    start: () => notifying({ triggerOffline: { seconds: 300 } }, "{DEVICE_NAME} is offline"),
    blanks: (blanks) => [
      phrase("When", blanks.device()),
      phrase("is offline for", blanks.duration(blanks.rule.triggerOffline, "seconds", 1)),
    ],
  },
  event: {
    icon: "warning",
    title: "A device logs an event",
    example: "When it logs the event leak, set V3 to 0",
    start: () => notifying({ triggerEvent: {} }, "{DEVICE_NAME}: /pin/"),
    blanks: (blanks) => [
      phrase("When", blanks.device()),
      phrase("logs the event", blanks.text("Event code", blanks.rule.triggerEvent, "code", { required: false, placeholder: "any" })),
    ],
  },
  webhook: {
    icon: "link",
    title: "A webhook",
    example: "When V1 gets a value, call a web address",
    start: () => ({ type: "WEBHOOK", ...pinFields("V1"), method: "GET" }),
    blanks: webhook,
  },
  alarm: {
    icon: "bell",
    title: "Alarms from all devices",
    example: "When any goes offline or logs an event, notify me",
    start: () => ({ type: "NOTIFICATION", notifyWhenOffline: true, notifyWhenOfflineIgnorePeriod: 300_000 }),
    blanks: alarm,
  },
};

/** @param {Blanks} blanks */
function value(blanks) {
  const { rule } = blanks;
  const condition = (rule.condition ??= { type: "GT" });
  const type = String((condition.type ??= "GT"));
  function operands() {
    if (type === "CHANGED") return [];
    if (type.endsWith("BETWEEN")) return [blanks.number("Lower bound", condition, "left"), "and", blanks.number("Upper bound", condition, "right")];
    return [type.startsWith("STR") ? blanks.text("Text", condition, "value") : blanks.number("Number", condition, "value")];
  }
  const retype = (/** @type {string} */ chosen) => {
    if (chosen.startsWith("STR") !== type.startsWith("STR")) delete condition.value;
    condition.type = chosen;
  };
  return html`${phrase("When", blanks.pin("Pin", (rule.triggerPin ??= {})))} ${phrase("on", blanks.device())}
  ${keyed(type.startsWith("STR"), phrase(blanks.choice("Condition", type, CONDITIONS, retype), ...operands()))}`;
}

/** @param {Blanks} blanks */
function time(blanks) {
  const trigger = blanks.rule.triggerTime;
  const zone = trigger.localTime === undefined ? ownZone : (trigger.tzName ?? "UTC");
  // A phone app's second of the UTC day becomes a time of our zone, which follows its daylight saving.
  const onInput = (/** @type {string} */ localTime) => Object.assign(trigger, { localTime, tzName: zone, time: undefined });
  const value = trigger.localTime ?? typed(toOwn(trigger.time));
  return html`${weekdays(trigger.days ?? ALL_DAYS, (days) => (trigger.days = days))}
    ${phrase("At", blanks.text("Time", trigger, "localTime", { type: "time", step: value.length > 5 ? 1 : 60, value, onInput }), `in ${zone}`)}
    ${phrase("for", blanks.device())}`;
}

/** @param {Blanks} blanks */
function timer(blanks) {
  const { rule } = blanks;
  /** @param {string} half @param {string} name @param {string} lead */
  function write(half, name, lead) {
    const second = rule[`${half}Time`];
    const value = second >= 0 ? typed(toOwn(second)) : "";
    const onInput = (/** @type {string} */ time) => (rule[`${half}Time`] = time ? toUtc(secondOf(time)) : -1);
    const at = blanks.text(`${name} time`, rule, `${half}Time`, { type: "time", step: second % 60 > 0 ? 1 : 60, required: false, value, onInput });
    return phrase(lead, blanks.text(`${name} value`, rule, `${half}Value`, { required: false }), "at", at);
  }
  return html`${phrase("Every day, set", blanks.pin("Pin", rule))} ${phrase("on", blanks.device())} ${write("start", "Start", "to")}
    ${write("stop", "Stop", "and to")}
    <p class="muted small">
      Times are in ${ownZone}, and one may be left empty. A timer keeps to UTC when the clocks change; a rule for a time of day follows them.
    </p>`;
}

/** @param {Blanks} blanks */
function webhook(blanks) {
  const { rule } = blanks;
  const headers = (rule.headers ?? []).map((/** @type {Rule} */ { name = "", value = "" }) => `${name}: ${value}`).join("\n");
  const setHeaders = (/** @type {string} */ text) => {
    const lines = text.split("\n").filter((line) => line.trim());
    rule.headers = lines.map((line) => line.split(/:(.*)/)).map(([name, value = ""]) => ({ name: name.trim(), value: value.trim() }));
  };
  const method = blanks.choice("Method", rule.method ?? "GET", METHODS, (chosen) => (rule.method = chosen));
  const hint = "Here and in the body, /pin/ becomes the value. The answer is written back to the pin.";
  return html`${phrase("When", blanks.pin("Pin", rule))} ${phrase("on", blanks.device())} ${phrase("gets a value, send a", method, "request")}
  ${blanks.text("Address", rule, "url", { placeholder: "https://example.com/log?value=/pin/", hint })}
  ${textArea({ label: "Headers", name: "headers", value: headers, rows: 2, placeholder: "Content-Type: application/json", onInput: setHeaders })}
  ${textArea({ label: "Body", name: "body", value: rule.body, rows: 2, onInput: (body) => (rule.body = body) })}`;
}

/** @param {Blanks} blanks */
function alarm(blanks) {
  const { rule } = blanks;
  /** @type {(label: string, value: boolean, change: (on: boolean) => unknown) => unknown} */
  const flag = (label, value, change) => toggle({ label, name: label, value, onInput: blanks.steer(change) });
  return html`${flag("Notify me when any device goes offline", rule.notifyWhenOffline, (on) => (rule.notifyWhenOffline = on))}
    ${rule.notifyWhenOffline ? phrase("for", blanks.duration(rule, "notifyWhenOfflineIgnorePeriod", 1000)) : nothing}
    ${flag("Notify me when any device logs an event", rule.notifyOnEvents !== false, (on) => (rule.notifyOnEvents = on))}
    ${flag("Send this dashboard's pushes with high priority", rule.priority === "high", (on) => (rule.priority = on ? "high" : "normal"))}
    <p class="muted small">While this rule exists, sketches can also send pushes with <code>Blynk.notify</code>.</p>`;
}
