// How far back a chart looks. Periods are stored under the phone apps' names, of which several mean the same span.

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/**
 * @typedef {object} Period
 * @property {string[]} names under the first, which is the one to store, the app protocol gives intervals of `step`
 * @property {string} label
 * @property {string} title
 * @property {number} span
 * @property {number} step the length of an interval
 */

/** @type {(names: string, label: string, title: string, span: number, step: number) => Period} */
const period = (names, label, title, span, step) => ({ names: names.split(" "), label, title, span, step });

export const LIVE = period("LIVE", "Live", "Live", MINUTE, 100);

export const PERIODS = [
  LIVE,
  period("FIFTEEN_MINUTES", "15m", "15 minutes", 15 * MINUTE, MINUTE),
  period("THIRTY_MINUTES", "30m", "30 minutes", 30 * MINUTE, MINUTE),
  period("ONE_HOUR", "1h", "1 hour", HOUR, MINUTE),
  period("THREE_HOURS", "3h", "3 hours", 3 * HOUR, MINUTE),
  period("SIX_HOURS", "6h", "6 hours", 6 * HOUR, MINUTE),
  period("TWELVE_HOURS", "12h", "12 hours", 12 * HOUR, MINUTE),
  period("DAY N_DAY", "1d", "1 day", DAY, MINUTE),
  period("TWO_DAYS", "2d", "2 days", 2 * DAY, HOUR),
  period("N_THREE_DAYS THREE_DAYS", "3d", "3 days", 3 * DAY, HOUR),
  period("WEEK N_WEEK", "1w", "1 week", 7 * DAY, HOUR),
  period("TWO_WEEKS N_TWO_WEEKS", "2w", "2 weeks", 14 * DAY, HOUR),
  period("MONTH N_MONTH", "1mo", "1 month", 30 * DAY, HOUR),
  period("N_THREE_MONTHS THREE_MONTHS", "3mo", "3 months", 90 * DAY, DAY),
  period("SIX_MONTHS", "6mo", "6 months", 180 * DAY, DAY),
  period("ONE_YEAR ALL", "1y", "1 year", 365 * DAY, DAY),
];

/** The web API's names for the steps. @type {Record<number, string>} */
export const STEP_NAMES = { [MINUTE]: "minute", [HOUR]: "hour", [DAY]: "day" };

const USUAL = ["LIVE", "ONE_HOUR", "SIX_HOURS", "N_DAY", "N_WEEK", "N_MONTH", "ONE_YEAR"];

/** @param {string[]} wanted */
const named = (wanted) => PERIODS.filter(({ names }) => names.some((each) => wanted.includes(each)));

/** Those that a chart offers, shortest first. @param {Record<string, any>} chart */
export function periodsOf({ selectedPeriods = [] }) {
  const chosen = named(selectedPeriods);
  return chosen.length > 0 ? chosen : named(USUAL);
}

/** Unless one is set, it is a stored period, since a node has no live readings from before the chart was made. @param {Record<string, any>} chart */
export function firstPeriodOf(chart) {
  const offered = periodsOf(chart);
  return offered.find(({ names }) => names.includes(chart.period)) ?? offered.find((each) => each !== LIVE) ?? LIVE;
}

/** "1 hour" is "the last hour". @param {Period} period */
export const describe = (period) => (period === LIVE ? "the last moments" : `the last ${period.title.replace(/^1 /, "")}`);
