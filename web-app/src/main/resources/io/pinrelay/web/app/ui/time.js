// Times are epoch milliseconds. time(ms) draws "5 minutes ago" and keeps it true; the others give text.
import { html } from "lit";

/** @type {Array<[Intl.RelativeTimeFormatUnit, number]>} */
const UNITS = [
  ["year", 365 * 86_400_000],
  ["month", 30 * 86_400_000],
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
  ["second", 1000],
];

// Words are English like the rest of the page; dates and clocks are written as the reader is used to.
const relative = new Intl.RelativeTimeFormat("en");
const absolute = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} span */
const unitOf = (span) => UNITS.find(([, size]) => Math.abs(span) >= size) ?? UNITS[UNITS.length - 1];

/** "4 Jan 2027, 17:30" @param {number} at */
export const dateTime = (at) => absolute.format(at);

/** "just now", "5 minutes ago" or "in 2 days" @param {number} at */
export function ago(at) {
  const span = at - Date.now();
  const [unit, size] = unitOf(span);
  return unit === "second" ? "just now" : relative.format(Math.round(span / size), unit);
}

/** "3 hours" @param {number} span */
export function duration(span) {
  const [unit, size] = unitOf(span);
  return Math.round(span / size).toLocaleString("en", { style: "unit", unit, unitDisplay: "long" });
}

/** @param {number} at */
export const time = (at) =>
  html`<time class="ago" datetime=${new Date(at).toISOString()} title=${dateTime(at)} .textContent=${ago(at)}></time>`;

setInterval(() => {
  for (const shown of /** @type {NodeListOf<HTMLTimeElement>} */ (document.querySelectorAll("time.ago"))) {
    shown.textContent = ago(Date.parse(shown.dateTime));
  }
}, 20_000);
