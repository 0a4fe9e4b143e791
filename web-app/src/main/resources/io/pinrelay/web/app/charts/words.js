// A chart's numbers and times as text: on its axes, for a screen reader, as a table and as CSV.
import { html } from "lit";
import { total } from "./intervals.js";

/** @typedef {import("./intervals.js").Interval} Interval */
/** @typedef {{line: import("./lines.js").Line, intervals: Interval[]}} Trace */

const DAY = 86_400_000;

const plain = new Intl.NumberFormat(undefined, { maximumFractionDigits: 2 });
const small = new Intl.NumberFormat(undefined, { maximumSignificantDigits: 3 });
const extreme = new Intl.NumberFormat(undefined, { notation: "scientific" });

/** @param {Intl.DateTimeFormatOptions} options */
const clock = (options) => new Intl.DateTimeFormat(undefined, options).format;
const second = clock({ timeStyle: "medium" });
const minute = clock({ timeStyle: "short" });
const day = clock({ day: "numeric", month: "short" });
const month = clock({ month: "short" });
const dayAndMinute = clock({ day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
const utcDay = clock({ dateStyle: "medium", timeZone: "UTC" });

/** @param {number} number */
const isExtreme = (number) => number !== 0 && (Math.abs(number) >= 1e9 || Math.abs(number) < 1e-5);

/** @param {number} number */
export function amount(number, unit = "") {
  const format = isExtreme(number) ? extreme : Math.abs(number) < 1 ? small : plain;
  return `${format.format(number || 0)} ${unit}`.trim();
}

const exact = new Intl.NumberFormat(undefined, { maximumSignificantDigits: 12 });

/** Ticks are round numbers, which may differ in a late digit. @param {number} number */
export const valueTick = (number) => (isExtreme(number) ? extreme : exact).format(number || 0);

/** @param {number} time @param {number} apart from the next tick */
export function timeTick(time, apart) {
  if (apart >= 28 * DAY) return month(time);
  if (apart < 60_000) return second(time);
  return apart >= DAY || new Date(time).setHours(0, 0, 0, 0) === time ? day(time) : minute(time);
}

/** When an interval began. Days are kept in UTC, so in another zone one would get its neighbour's date. @type {(time: number, step: number) => string} */
export const moment = (time, step) => (step >= DAY ? utcDay : step >= 60_000 ? dayAndMinute : second)(time);

/** @param {Trace} trace */
export function summary({ line: { title, unit }, intervals }) {
  const all = total(intervals);
  if (!all) return `${title}: no readings.`;
  const [min, max, mean, last] = [all.min, all.max, all.mean, intervals[intervals.length - 1].mean].map((each) => amount(each, unit));
  return `${title}: from ${min} to ${max}, mean ${mean}, latest ${last}.`;
}

/** Newest first. @param {Trace} trace @param {number} step */
export const table = ({ line: { title, unit }, intervals }, step) =>
  html`<table class="chart-table">
    <caption>${unit ? `${title} (${unit})` : title}</caption>
    <thead>
      <tr>${["Time", "Mean", "Minimum", "Maximum"].map((name) => html`<th scope="col">${name}</th>`)}</tr>
    </thead>
    <tbody>
      ${intervals.toReversed().map(
        ({ time, mean, min, max }) =>
          html`<tr><th scope="row">${moment(time, step)}</th>${[mean, min, max].map((each) => html`<td>${amount(each)}</td>`)}</tr>`,
      )}
    </tbody>
  </table>`;

/** A spreadsheet must not take it for a formula. @param {string} text */
const cell = (text) => `"${text.replace(/^\s*[=+\-@]|^[\t\r]/, "'$&").replaceAll('"', '""')}"`;

/** @param {Trace[]} traces @param {Array<keyof Interval>} columns */
export function csv(traces, columns) {
  const rows = traces.flatMap(({ line, intervals }) =>
    intervals.map((each) => [cell(line.title), line.pin, new Date(each.time).toISOString(), ...columns.map((column) => each[column])]),
  );
  return [["line", "pin", "time", ...columns], ...rows].map((row) => `${row.join()}\r\n`).join("");
}
