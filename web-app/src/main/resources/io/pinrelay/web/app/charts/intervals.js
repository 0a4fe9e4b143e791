// Sums over lists of intervals, which are always oldest first.

/** @typedef {{time: number, count: number, mean: number, min: number, max: number}} Interval */
/** @typedef {{from: number, to: number}} Range */

/** Readings come at intervals of their own; a silence this many times as long is a gap. */
const GAP = 2.5;

/** A slow link may hold up live readings for this long. */
const JITTER_MS = 3000;

/** @type {(time: number, value: number) => Interval} */
export const reading = (time, value) => ({ time, count: 1, mean: value, min: value, max: value });

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** @param {number[]} numbers */
function median(numbers) {
  const sorted = numbers.toSorted((one, other) => one - other);
  return sorted[(sorted.length - 1) >> 1] / 2 + sorted[sorted.length >> 1] / 2;
}

/** How a line on a tag makes one number of its devices'. @type {Record<string, (numbers: number[]) => number>} */
export const MERGERS = {
  AVG: (numbers) => sum(numbers) / numbers.length,
  MIN: (numbers) => Math.min(...numbers),
  MAX: (numbers) => Math.max(...numbers),
  SUM: sum,
  MED: median,
};

/** Adds a part to the last interval, or as a new one if it is later. @param {Interval[]} intervals @param {Interval} part @param {number} step */
export function fold(intervals, part, step) {
  const time = part.time - (part.time % step);
  const last = intervals.at(-1);
  if (!last || time > last.time) return void intervals.push({ ...part, time });
  last.count += part.count;
  last.mean += (part.mean - last.mean) * (part.count / last.count);
  last.min = Math.min(last.min, part.min);
  last.max = Math.max(last.max, part.max);
}

/** @param {Interval[]} intervals @param {number} step */
export function coarsen(intervals, step) {
  /** @type {Interval[]} */
  const longer = [];
  for (const interval of intervals) fold(longer, interval, step);
  return longer;
}

/** All of them as one, if there are any. @param {Interval[]} intervals @returns {Interval | undefined} */
export const total = (intervals) => coarsen(intervals, Infinity)[0];

/** Those that overlap a range. @param {Interval[]} intervals @param {Range} range @param {number} step */
export const within = (intervals, { from, to }, step) => intervals.filter(({ time }) => time + step > from && time <= to);

/** @param {Interval[][]} devices @param {(numbers: number[]) => number} merger @returns {Interval[]} */
export function merge(devices, merger) {
  if (devices.length === 1) return devices[0];
  const merged = [...Map.groupBy(devices.flat(), ({ time }) => time)].map(([time, parts]) => {
    const of = (/** @type {keyof Interval} */ field) => parts.map((part) => part[field]);
    return { time, count: sum(of("count")), mean: merger(of("mean")), min: merger(of("min")), max: merger(of("max")) };
  });
  return merged.sort((one, other) => one.time - other.time);
}

/**
 * The furthest that two intervals may be apart with a line between them. A device that reports every ten minutes has a
 * line, and one that fills every interval has a gap for each that it misses.
 * @param {Interval[]} intervals @param {number} step
 */
export function reachOf(intervals, step) {
  const distances = intervals.slice(1).map(({ time }, index) => time - intervals[index].time);
  const sparse = distances.length > 2 && median(intervals.map(({ count }) => count)) < GAP;
  return Math.max(sparse ? GAP * median(distances) : step, JITTER_MS);
}
