// The face of a chart: its legend, its plot and its periods.
import { html, nothing } from "lit";
import { messageOf, save } from "../api/client.js";
import { openDialog } from "../ui/dialog.js";
import { Element, useStyles } from "../ui/element.js";
import { menu } from "../ui/menu.js";
import { spinner } from "../ui/page.js";
import { theme } from "../ui/theme.js";
import { Feed } from "./feed.js";
import { coarsen, reachOf, within } from "./intervals.js";
import { linesOf } from "./lines.js";
import { LIVE, describe, firstPeriodOf, periodsOf } from "./periods.js";
import { Plot } from "./plot.js";
import { amount, csv, moment, summary, table } from "./words.js";
import { Zoom } from "./zoom.js";

useStyles(import.meta.url, import.meta.resolve("uplot/dist/uPlot.min.css"));
useStyles(import.meta.url, "chart.css");

/** More intervals than this are drawn as fewer and longer ones, whose band keeps the peaks. */
const MOST_POINTS = 240;

/** How long a reading waits to be drawn, and how often time moves on without one. */
const PACE_MS = { live: { busy: 200, idle: 1000 }, stored: { busy: 1000, idle: 30_000 } };

const HINT = "Drag or pinch to zoom. The keys + and - zoom, the arrows move, and 0 shows all.";

/** @typedef {import("./periods.js").Period} Period */
/** @typedef {import("./plot.js").Drawn} Drawn */

export default class ChartWidget extends Element {
  static properties = { widget: { attribute: false }, board: { attribute: false } };

  /** @type {Feed} */
  #feed = /** @type {any} */ (undefined);
  /** @type {Zoom} */
  #zoom = /** @type {any} */ (undefined);
  /** @type {Plot | undefined} */
  #plot;
  /** @type {Period | undefined} */
  #chosen;
  /** What the feed and the plot were made for. */
  #wiring = "";
  /** The board has a new list of devices each time that it has read all anew, as after a lost connection. @type {unknown} */
  #loadedFor;
  /** The streams that were switched off in the legend. @type {Set<number>} */
  #hidden = new Set();
  /** @type {Drawn[]} */
  #drawn = [];
  #drawnStep = 1;
  /** The time under the cursor. @type {number | undefined} */
  #pointed;
  #timer = 0;
  #readingWaits = false;

  constructor() {
    super();
    this.widget = /** @type {import("../live/model.js").Widget} */ ({});
    this.board = /** @type {import("../live/board.js").Board} */ ({});
  }

  connectedCallback() {
    super.connectedCallback();
    const whileConnected = { signal: this.whileConnected };
    this.board.addEventListener("change", () => this.requestUpdate(), whileConnected);
    theme.addEventListener("change", () => this.#replot(), whileConnected);
    document.addEventListener("visibilitychange", () => this.#draw(), whileConnected);
    this.requestUpdate();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    clearTimeout(this.#timer);
    this.#feed?.close();
    this.#dropPlot();
    this.#wiring = "";
  }

  shouldUpdate() {
    return this.isConnected;
  }

  /** @returns {[number, number] | undefined} */
  get #bounds() {
    const { overrideYAxis, yAxisMin, yAxisMax } = this.widget;
    return overrideYAxis && yAxisMin < yAxisMax ? [yAxisMin, yAxisMax] : undefined;
  }

  willUpdate() {
    const { board, widget } = this;
    const lines = linesOf(widget, board.model);
    const period = periodsOf(widget).find((each) => each === this.#chosen) ?? firstPeriodOf(widget);
    const wiring = JSON.stringify([widget.id, lines, period, this.#bounds]);
    if (wiring !== this.#wiring) {
      this.#wiring = wiring;
      this.#feed?.close();
      this.#feed = new Feed(board, widget, lines, period, (urgent) => (urgent ? this.#draw() : this.#drawSoon()));
      this.#zoom = new Zoom(this.#feed, () => this.#draw());
      this.#drawn = lines.map((line) => ({ line, intervals: [], reach: 0 }));
      this.#loadedFor = undefined;
      this.#dropPlot();
    }
    if (!board.stale && this.#loadedFor !== board.model.devices) {
      this.#loadedFor = board.model.devices;
      this.#feed.load();
    }
  }

  #dropPlot() {
    this.#plot?.destroy();
    this.#plot = this.#pointed = undefined;
  }

  #replot() {
    this.#dropPlot();
    this.#draw();
  }

  get #pace() {
    return this.#feed.period === LIVE ? PACE_MS.live : PACE_MS.stored;
  }

  #drawSoon() {
    if (this.#readingWaits) return;
    this.#readingWaits = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#draw(), this.#pace.busy);
  }

  #draw() {
    clearTimeout(this.#timer);
    this.#readingWaits = false;
    const area = /** @type {HTMLElement | null} */ (this.querySelector(".chart-plot"));
    if (!area || document.hidden) return;
    const feed = this.#feed;
    this.#timer = setTimeout(() => this.#draw(), this.#pace.idle);
    if (feed.overdue && !this.board.stale) feed.load();
    this.requestUpdate();
    if (!feed.loaded) return;

    const { view } = this.#zoom;
    const stored = feed.period.step;
    // The live view's length changes all the time, and its intervals must not change with it.
    const step = (this.#drawnStep = feed.period === LIVE ? stored : stored * Math.ceil((view.to - view.from) / stored / MOST_POINTS));
    this.#drawn = feed.intervals.map((all, index) => {
      const line = feed.lines[index];
      const intervals = this.#hidden.has(line.stream) ? [] : coarsen(all, step);
      const reach = reachOf(intervals, step);
      // With their neighbours outside the view, lines run on to its edges.
      return { line, reach, intervals: within(intervals, { from: view.from - reach, to: view.to + reach }, step) };
    });
    this.#plot ??= new Plot(area, feed.lines, this.#bounds, this.#zoom, (time) => this.#point(time));
    this.#plot.draw(this.#drawn, view);
  }

  /** @param {number | undefined} time */
  #point(time) {
    this.#pointed = time;
    this.requestUpdate();
  }

  /** What is in view, in the intervals that it is stored in. */
  #traces() {
    const { lines, intervals, period } = this.#feed;
    const traces = lines.map((line, index) => ({ line, intervals: within(intervals[index], this.#zoom.view, period.step) }));
    return traces.filter(({ line }) => !this.#hidden.has(line.stream));
  }

  render() {
    const { lines, period, loaded } = this.#feed;
    if (lines.length === 0) return html`<p class="chart-note muted small">No pin has been chosen for this chart.</p>`;
    const traces = this.#traces();
    const { range } = this.#zoom;
    const when = range ? `${moment(range.from, period.step)} to ${moment(range.to, period.step)}` : describe(period);
    const any = loaded && traces.some(({ intervals }) => intervals.length > 0);
    const zoom = (/** @type {number} */ factor) => () => this.#zoom.change(factor, 0, range ? 0.5 : 1);
    return html`<div class="chart-legend">${this.#drawn.map((trace) => this.#key(trace))}</div>
      <div class="chart-area">
        <div
          class="chart-plot ${any || range ? "" : "blank"}"
          role="img"
          tabindex="0"
          aria-label="Chart of ${when}. ${loaded ? traces.map(summary).join(" ") : ""}"
          aria-description=${HINT}
          @keydown=${(/** @type {KeyboardEvent} */ event) => this.#zoom.press(event)}
        ></div>
        ${this.#pointed === undefined || !any ? nothing : html`<span class="badge chart-time">${this.#pointedMoment(this.#pointed)}</span>`}
        ${this.#note(any, range ? "this time" : when)}
        ${range ? html`<button class="button chart-reset" @click=${() => this.#zoom.reset()}>Show all</button>` : nothing}
      </div>
      <div class="chart-bar">
        <div class="segmented" role="group" aria-label="Period">${periodsOf(this.widget).map((each) => this.#periodButton(each))}</div>
        ${menu("Chart actions", [
          { label: "Zoom in", icon: "search", run: zoom(0.5) },
          !!range && { label: "Zoom out", icon: "back", run: zoom(2) },
          { label: "Show as a table", icon: "eye", run: () => this.#showTable() },
          { label: "Download CSV", icon: "download", run: () => this.#download() },
        ])}
      </div>`;
  }

  /** @param {boolean} any @param {string} when */
  #note(any, when) {
    const { error, loaded, period, lines } = this.#feed;
    if (error) {
      return html`<div class="chart-note muted small" role="status">
        <span>${messageOf(error)}</span><button class="button quiet" @click=${() => this.#feed.load()}>Try again</button>
      </div>`;
    }
    if (!loaded) return html`<div class="chart-note">${spinner()}</div>`;
    if (any || lines.every(({ stream }) => this.#hidden.has(stream))) return nothing;
    return html`<p class="chart-note muted small">${period === LIVE ? "Waiting for a reading" : `No readings in ${when}`}</p>`;
  }

  /** @param {number} time */
  #pointedMoment(time) {
    const found = nearest(this.#drawn.flatMap((trace) => underCursor(trace, time) ?? []), time);
    return moment(found?.time ?? time, this.#drawnStep);
  }

  /** A line's name and its value: the one under the cursor, or else the newest. @param {Drawn} trace */
  #key(trace) {
    const { stream, title, color, unit } = trace.line;
    const pointed = this.#pointed;
    const shown = pointed === undefined ? within(trace.intervals, this.#zoom.view, this.#drawnStep).at(-1) : underCursor(trace, pointed);
    const spread = pointed !== undefined && shown && shown.min < shown.max;
    const flip = () => {
      if (!this.#hidden.delete(stream)) this.#hidden.add(stream);
      this.#draw();
    };
    return html`<button class="chart-key" aria-pressed=${!this.#hidden.has(stream)} .style=${`--line-color: ${color}`} @click=${flip}>
      <span class="truncate">${title}</span> <b>${shown ? amount(shown.mean, unit) : "–"}</b>
      ${spread ? html`<span>${amount(shown.min)} – ${amount(shown.max)}</span>` : nothing}
    </button>`;
  }

  /** @param {Period} period */
  #periodButton(period) {
    const choose = () => {
      this.#chosen = period;
      this.#zoom.reset();
    };
    return html`<button aria-pressed=${period === this.#feed.period} title=${period.title} @click=${choose}>${period.label}</button>`;
  }

  #showTable() {
    const tables = this.#traces().map((trace) => table(trace, this.#feed.period.step));
    openDialog({ title: this.widget.label || "Chart" }, () => tables);
  }

  /** A guest is told only the means. */
  #download() {
    const text = csv(this.#traces(), this.board.guest ? ["mean"] : ["count", "mean", "min", "max"]);
    save(new Blob(["\uFEFF", text], { type: "text/csv" }), `${this.widget.label || "chart"} ${this.#feed.period.label}.csv`);
  }
}

/** @param {import("./intervals.js").Interval[]} intervals @param {number} time */
const nearest = (intervals, time) =>
  intervals.reduce((best, each) => (best && Math.abs(best.time - time) <= Math.abs(each.time - time) ? best : each), intervals.at(0));

/** Nothing in a gap. @param {Drawn} trace @param {number} time */
function underCursor({ intervals, reach }, time) {
  const found = nearest(intervals, time);
  return found && Math.abs(found.time - time) <= reach ? found : undefined;
}

customElements.define("chart-widget", ChartWidget);
