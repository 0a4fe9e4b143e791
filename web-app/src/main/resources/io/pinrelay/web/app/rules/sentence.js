// A rule in plain words. Stored rules may be half made, so any field can be missing.
import { html } from "lit";
import { FIRST_SELECTOR, FIRST_TAG, pinOf, receiversOf } from "../live/model.js";
import { ownZone, secondOf, spoken, toOwn } from "./clock.js";

/** @typedef {Record<string, any>} Rule */
/** @typedef {import("../live/model.js").Model} Model */
/** @typedef {"value" | "time" | "offline" | "event" | "timer" | "webhook" | "alarm"} Sort */

/** @type {Record<string, string>} */
export const CONDITIONS = {
  GT: "is above",
  GTE: "is at least",
  LT: "is below",
  LTE: "is at most",
  EQ: "equals",
  NEQ: "does not equal",
  BETWEEN: "is between",
  NOT_BETWEEN: "is not between",
  STR_EQUAL: "is the text",
  STR_NOT_EQUAL: "is not the text",
  CHANGED: "changes",
};

export const DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/** @type {Array<[string, number]>} */
export const UNITS = [["day", 86_400], ["hour", 3600], ["minute", 60], ["second", 1]];

const list = new Intl.ListFormat("en-GB");

/** @param {Rule} rule @returns {Sort} */
export function sortOf({ type, triggerOffline, triggerEvent, triggerTime, triggerPin }) {
  if (type !== "EVENTOR") return type === "TIMER" ? "timer" : type === "WEBHOOK" ? "webhook" : "alarm";
  if (triggerOffline) return "offline";
  if (triggerEvent) return "event";
  return triggerTime && !pinOf(triggerPin ?? {}) ? "time" : "value";
}

/** The longest unit that measures it exactly. @param {number} seconds */
export const unitOf = (seconds) => UNITS.find(([, size]) => seconds >= size && seconds % size === 0) ?? UNITS[UNITS.length - 1];

/** @param {Model} model @param {number} id */
export function targetName({ devices, tags, widgets }, id) {
  const named = (/** @type {Record<string, any>[]} */ all) => all.find((each) => each.id === id);
  if (id < FIRST_TAG) return named(devices) ? named(devices)?.name || `Device ${id}` : "a deleted device";
  if (id < FIRST_SELECTOR) return named(tags) ? `each device tagged ${named(tags)?.name ?? id}` : "a deleted tag";
  return `the device chosen in ${named(widgets)?.label || "the selector"}`;
}

/** "Temperature (V1)", or "V1" if it has no name. @param {Model} model @param {number} target @param {string} pin */
export function pinName(model, target, pin) {
  const receivers = receiversOf(model, target);
  const name = model.devices.find(({ id, pinNames }) => receivers.includes(id) && pinNames?.[pin])?.pinNames[pin];
  return name ? `${name} (${pin})` : pin;
}

/** @param {unknown} text */
const strong = (text) => html`<b>${text ?? "…"}</b>`;

/** "a, b and c" @param {unknown[]} parts */
const joined = (parts) => parts.map((part, index) => [index === 0 ? "" : index === parts.length - 1 ? " and " : ", ", part]);

/** @param {number} seconds */
function absence(seconds) {
  const [unit, size] = unitOf(seconds);
  return seconds > 0 ? html`has been offline for ${strong((seconds / size).toLocaleString("en", { style: "unit", unit, unitDisplay: "long" }))}` : "goes offline";
}

/** @param {number[] | undefined} days */
function onDays(days) {
  const chosen = DAYS.filter((_, index) => !Array.isArray(days) || days.includes(index + 1));
  const key = chosen.map((day) => day[0] + day[1]).join("");
  const usual = { MoTuWeThFrSaSu: "Every day", MoTuWeThFr: "On weekdays", SaSu: "At weekends", "": "On no day" }[key];
  return usual ?? `On ${list.format(chosen.map((day) => `${day}s`))}`;
}

/** A time that is set in another zone is given in both. @param {Rule} trigger */
function atTime({ localTime, time, tzName = "UTC" }) {
  if (localTime === undefined) return strong(spoken(toOwn(time)));
  const there = secondOf(String(localTime));
  const here = tzName === ownZone ? there : toOwn(there, tzName);
  if (Number.isNaN(here)) return html`${strong(spoken(there))} in ${tzName}`;
  return here === there ? strong(spoken(here)) : html`${strong(spoken(there))} in ${tzName} (${spoken(here)} here)`;
}

/** @param {Rule} condition */
function holds({ type, value, left, right }) {
  if (!Object.hasOwn(CONDITIONS, type)) return "…";
  if (type === "CHANGED") return CONDITIONS[type];
  if (type.endsWith("BETWEEN")) return html`${CONDITIONS[type]} ${strong(left)} and ${strong(right)}`;
  return html`${CONDITIONS[type]} ${strong(type.startsWith("STR") ? `“${value ?? ""}”` : value)}`;
}

/** The rest of an address may hold a secret. @param {string} url */
const hostOf = (url) => /^\s*\w+:\/\/(?:[^/?#]*@)?([^/?#]+)/.exec(url)?.[1];

/** @param {Rule} rule @returns {Rule[]} */
export const actionsOf = ({ actions }) => (Array.isArray(actions) ? actions.filter(Boolean) : []);

/** Without its full stop. @param {Rule} rule @param {Model} model */
export function sentence(rule, model) {
  const { deviceId = 0 } = rule;
  const sort = sortOf(rule);
  const device = strong(targetName(model, deviceId));
  /** @param {Rule | undefined} stream */
  function pin(stream) {
    const name = pinOf(stream ?? {});
    return strong(name && pinName(model, deviceId, name));
  }
  // A time names no device, so what is done then must.
  const where = sort === "time" ? html` on ${device}` : "";
  /** @param {Rule} action */
  function does({ type, value, property, pin: stream }) {
    if (type === "SETPIN") return html`set ${pin(stream)}${where} to ${strong(value)}`;
    if (type === "SET_PROP") return html`set the ${property} of ${pin(stream)}${where} to ${strong(value)}`;
    const to = model.widgets.find((widget) => widget.type === "EMAIL")?.to;
    return { NOTIFY: "notify me", MAIL: to ? `mail ${to}` : "mail me", TWIT: "tweet" }[String(type)] ?? "…";
  }
  const actions = actionsOf(rule).length > 0 ? joined(actionsOf(rule).map(does)) : "do nothing";

  switch (sort) {
    case "value":
      return html`When ${pin(rule.triggerPin)} on ${device} ${holds(rule.condition ?? {})}, ${actions}`;
    case "time":
      return html`${onDays(rule.triggerTime.days)} at ${atTime(rule.triggerTime)}, ${actions}`;
    case "offline":
      return html`When ${device} ${absence(rule.triggerOffline.seconds)}, ${actions}`;
    case "event":
      return html`When ${device} logs ${rule.triggerEvent.code ? html`the event ${strong(rule.triggerEvent.code)}` : "an event"}, ${actions}`;
    case "webhook":
      return html`When ${pin(rule)} on ${device} gets a value, call ${strong(hostOf(rule.url ?? ""))}`;
    case "timer": {
      const halves = ["start", "stop"].filter((half) => rule[`${half}Time`] >= 0);
      const writes = halves.map((half) => html`to ${strong(rule[`${half}Value`])} at ${strong(spoken(toOwn(rule[`${half}Time`])))}`);
      return html`Every day, set ${pin(rule)} on ${device} ${writes.length > 0 ? joined(writes) : "…"}`;
    }
    case "alarm": {
      const offline = rule.notifyWhenOffline && absence((rule.notifyWhenOfflineIgnorePeriod ?? 0) / 1000);
      const events = rule.notifyOnEvents !== false && "logs an event";
      return html`When ${strong("any device")} ${offline && events ? html`${offline} or ${events}` : offline || events || "asks for it"}, notify me`;
    }
  }
}
