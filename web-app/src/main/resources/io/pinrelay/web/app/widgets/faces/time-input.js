// Its value is a start, a stop, a time zone, the days (1 is Monday; none means all) and the zone's offset in seconds.
// A time is a second of the local day, "sr" for sunrise, "ss" for sunset, or empty.
import { html, nothing } from "lit";
import { formDialog } from "../../ui/dialog.js";
import { field, select } from "../../ui/form.js";
import { ALL_DAYS, SHORT_DAYS, requireADay, weekdays } from "../../ui/weekdays.js";
import { MISSING, numberOf } from "../reading.js";
import { Face } from "./face.js";

const SUN = new Map([["sr", "Sunrise"], ["ss", "Sunset"]]);

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short", timeZone: "UTC" });
const exactClock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", timeZone: "UTC" });

/** @param {string} time */
const secondOf = (time) => (numberOf(time) >= 0 ? numberOf(time) % 86_400 : undefined);

/** @param {string} time */
function describe(time) {
  const second = secondOf(time);
  return second === undefined ? (SUN.get(time) ?? MISSING) : (second % 60 ? exactClock : clock).format(second * 1000);
}

/** As a time field has it. @param {string} time */
function toField(time) {
  const second = secondOf(time);
  return second === undefined ? "" : new Date(second * 1000).toISOString().slice(11, second % 60 ? 19 : 16);
}

/** @param {string} text */
const fromField = (text) => (text ? Date.parse(`1970-01-01T${text}Z`) / 1000 : "");

/** As it is today; nothing for a zone that the browser does not know. @param {string} timeZone */
function offsetOf(timeZone) {
  try {
    const written = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }).format();
    return -Date.parse(`1970-01-01T00:00${/GMT(.*)/.exec(written)?.[1] || "Z"}`) / 1000;
  } catch {
    return undefined;
  }
}

/** @param {string} days */
const daysOf = (days) => ALL_DAYS.filter((day) => !days || days.includes(String(day)));

export default class TimeInputFace extends Face {
  async #edit() {
    const { isStartStopAllowed, isDayOfWeekAllowed, isSunsetSunriseAllowed, isTimezoneAllowed, tzName, format } = this.widget;
    const [start = "", stop = "", storedZone, days = ""] = this.fields;
    const zone = [storedZone, tzName].find((each) => each && offsetOf(each) !== undefined) ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
    /** @type {Record<string, string>} */
    const sun = { start: SUN.has(start) ? start : "", stop: SUN.has(stop) ? stop : "" };

    /** @param {string} label @param {string} name @param {string} time @param {() => void} redraw */
    const moment = (label, name, time, redraw) => {
      const options = [["", "A time"], ...SUN].map(([value, label]) => ({ value, label }));
      const onInput = (/** @type {string} */ value) => ((sun[name] = value), redraw());
      const step = toField(time).length > 5 || format?.includes("SS") ? 1 : 60;
      return html`<div class="fields">
        ${isSunsetSunriseAllowed || SUN.has(time) ? select({ label: `${label} at`, name: `${name}At`, value: sun[name], options, onInput }) : nothing}
        ${field({ label, name, type: "time", step, value: toField(time), disabled: !!sun[name] })}
      </div>`;
    };

    let chosenDays = daysOf(days);
    const submit = (/** @type {Record<string, any>} */ form) => {
      if (isDayOfWeekAllowed) requireADay(chosenDays);
      const chosenZone = form.zone ?? zone;
      return [
        sun.start || fromField(form.start),
        isStartStopAllowed ? sun.stop || fromField(form.stop) : stop,
        chosenZone,
        isDayOfWeekAllowed ? chosenDays.join() : days,
        offsetOf(chosenZone) ?? 0,
      ];
    };

    const zones = [...new Set([zone, ...Intl.supportedValuesOf("timeZone")])].sort().map((value) => ({ value, label: value }));
    const fields = await formDialog({ title: this.name, action: "Send", submit }, (/** @type {() => void} */ redraw) => [
      moment(isStartStopAllowed ? "Start" : "Time", "start", start, redraw),
      isStartStopAllowed ? moment("Stop", "stop", stop, redraw) : nothing,
      isDayOfWeekAllowed ? weekdays(chosenDays, (chosen) => (chosenDays = chosen)) : nothing,
      isTimezoneAllowed ? select({ label: "Time zone", name: "zone", value: zone, options: zones }) : html`<p class="muted small">Time zone: ${zone}</p>`,
    ]);
    if (fields) this.send(fields);
  }

  render() {
    const [start = "", stop = "", , days = ""] = this.fields;
    const times = [start, ...(this.widget.isStartStopAllowed ? [stop] : [])];
    const text = times.some(Boolean) ? times.map(describe).join("–") : "Set a time";
    const chosen = daysOf(days).map((day) => SHORT_DAYS[day - 1]);
    return html`<button @click=${this.#edit}>
      <span class="visually-hidden">${this.name}:</span>
      <span class="fitted truncate" .style=${`--chars: ${text.length + 1}`}>${text}</span>
      ${chosen.length < ALL_DAYS.length ? html`<span class="days truncate">${chosen.join(" ")}</span>` : nothing}
    </button>`;
  }
}

customElements.define("time-input-face", TimeInputFace);
