// The intervals of a chart's lines over one period: read from the server, and then kept up from the live readings.
import { api } from "../api/client.js";
import { numberOf } from "../widgets/reading.js";
import { MERGERS, coarsen, fold, merge, reading } from "./intervals.js";
import { LIVE, STEP_NAMES } from "./periods.js";

/** The live view has at least so many readings, however slowly they come. */
const LIVE_READINGS = 60;

const POLL_MS = 60_000;

/** @typedef {import("./intervals.js").Interval} Interval */
/** @typedef {import("./lines.js").Line} Line */

export class Feed {
  loaded = false;
  /** @type {unknown} */
  error;
  lines;
  period;

  #board;
  #widget;
  #changed;
  /** For each line, each device's intervals, or just one list if it is merged already. @type {Interval[][][]} */
  #parts;
  /** Readings that have come while the history is on its way. @type {Array<() => void> | undefined} */
  #meanwhile;
  #stops;
  #askedAt = 0;

  /**
   * @param {import("../live/board.js").Board} board @param {import("../live/model.js").Widget} widget
   * @param {Line[]} lines @param {import("./periods.js").Period} period
   * @param {(urgent: boolean) => void} changed is urgent for all but a reading
   */
  constructor(board, widget, lines, period, changed) {
    this.#board = board;
    this.#widget = widget;
    this.#changed = changed;
    this.lines = lines;
    this.period = period;
    this.#parts = lines.map(() => [[]]);
    this.#stops = lines.flatMap((line, index) => this.#follow(line, index));
  }

  close() {
    this.#stops.forEach((stop) => stop());
    this.#meanwhile = undefined;
  }

  /** A guest gets a tag's line merged, so that one device's reading cannot be added to it: it has to be read again. */
  get overdue() {
    const merged = this.#board.guest && this.period !== LIVE && this.lines.some(({ devices }) => devices.length > 1);
    return merged && Date.now() - this.#askedAt >= POLL_MS;
  }

  /** Each line's intervals. */
  get intervals() {
    return this.lines.map(({ merger }, index) => merge(this.#parts[index], MERGERS[merger]));
  }

  /** The whole period. It ends now, or later if the node's clock is ahead of ours. */
  get range() {
    const lists = this.#parts.flat().filter((list) => list.length > 0);
    const to = Math.max(Date.now(), ...lists.map((list) => list[list.length - 1].time));
    const starts = this.period === LIVE ? lists.map(([{ time }]) => time) : [];
    return { from: Math.min(to - this.period.span, ...starts), to };
  }

  /** What is there stays until the answer comes. Of two calls, the later one counts. */
  async load() {
    this.#askedAt = Date.now();
    const meanwhile = (this.#meanwhile = /** @type {Array<() => void>} */ ([]));
    const outcome = await (this.period === LIVE || this.#board.guest ? this.#askSocket() : this.#askApi()).then(
      (parts) => ({ parts, error: undefined }),
      (error) => ({ parts: this.#parts, error }),
    );
    if (this.#meanwhile !== meanwhile) return;
    this.#meanwhile = undefined;
    this.#parts = outcome.parts;
    this.error = outcome.error;
    this.loaded ||= !outcome.error;
    meanwhile.forEach((add) => add());
    this.#changed(true);
  }

  /** @returns {Promise<Interval[][][]>} */
  #askApi() {
    const query = { step: STEP_NAMES[this.period.step], from: Date.now() - this.period.span };
    const ask = (/** @type {number} */ device, /** @type {string} */ pin) =>
      api("GET", `/dashboards/${this.#board.model.id}/devices/${device}/pins/${pin}/history`, undefined, { query });
    return Promise.all(this.lines.map(({ devices, pin }) => Promise.all(devices.map((device) => ask(device, pin)))));
  }

  async #askSocket() {
    const { names, step } = this.period;
    const streams = await this.#board.history(this.#widget, names[0]);
    const live = this.period === LIVE;
    // New readings are timed by our clock, so the node's must not lie in its future.
    const ahead = live ? Math.max(0, ...streams.map((points) => (points.at(-1)?.time ?? 0) - Date.now())) : 0;
    return this.lines.map(({ stream, devices }, index) => {
      // The node merges only readings of the same millisecond, which makes no live line of a tag.
      if (live && devices.length > 1) return this.#parts[index];
      const readings = (streams[stream] ?? []).map(({ time, value }) => reading(time - ahead, value));
      return [coarsen(readings, step)];
    });
  }

  /** @param {Line} line @param {number} index */
  #follow({ devices, pin, merger }, index) {
    const live = this.period === LIVE;
    if (!live && this.#board.guest && devices.length > 1) return [];
    /** @type {Map<number, number>} */
    const latest = new Map();
    return devices.map((device, place) =>
      this.#board.watch(device, pin, (fields, { replay, byRule, time }) => {
        const value = fields.length === 1 ? numberOf(fields[0]) : NaN;
        if (Number.isNaN(value) || byRule) return;
        latest.set(device, value);
        if (replay) return;
        const part = reading(time, live ? MERGERS[merger]([...latest.values()]) : value);
        const add = () => this.#add((this.#parts[index][live ? 0 : place] ??= []), part);
        if (this.#meanwhile) this.#meanwhile.push(add);
        else add();
      }),
    );
  }

  /** @param {Interval[]} intervals @param {Interval} part */
  #add(intervals, part) {
    const { span, step } = this.period;
    const first = intervals.length === 0;
    fold(intervals, part, step);
    const least = this.period === LIVE ? LIVE_READINGS : 1;
    while (intervals.length > least && intervals[0].time + step < part.time - span) intervals.shift();
    this.#changed(first);
  }
}
