// Draws lines with uPlot. Each is three of its series: the mean, and the maximum and minimum that bound the band.
import uPlot from "uplot";
import { colorOf } from "../ui/theme.js";
import { timeTick, valueTick } from "./words.js";

/** @typedef {import("./lines.js").Line} Line */
/** @typedef {import("./words.js").Trace & {reach: number}} Drawn */

/** Below this height there is room for the lines alone. */
const LEAST_HEIGHT_FOR_AXES = 90;

const DIGIT_WIDTH = 6.6;

export class Plot {
  #plot;
  #range = { from: 0, to: 1 };
  #resizes;

  /**
   * @param {HTMLElement} parent which it fills @param {Line[]} lines
   * @param {[number, number] | undefined} bounds of the left axis, if they are fixed
   * @param {import("./zoom.js").Zoom} zoom @param {(time: number | undefined) => void} pointed
   */
  constructor(parent, lines, bounds, zoom, pointed) {
    const size = () => ({ width: parent.clientWidth, height: parent.clientHeight });
    const font = `11px ${colorOf("--font")}`;
    const axis = { font, stroke: colorOf("--muted"), ticks: { show: false }, grid: { show: false }, gap: 4 };
    const sides = [...new Set(lines.map((line) => line.axis))];
    const roomy = () => parent.clientHeight >= LEAST_HEIGHT_FOR_AXES;
    /** @type {(side: string) => uPlot.Axis} */
    const valueAxis = (side) => ({
      ...axis,
      scale: side,
      side: side === "left" ? 3 : 1,
      space: 28,
      grid: { show: side === sides[0], stroke: colorOf("--line"), width: 1 },
      values: (_, ticks) => ticks.map(valueTick),
      size: (_, labels) => 8 + Math.ceil(DIGIT_WIDTH * Math.max(1, ...(labels ?? []).map((label) => label?.length ?? 0))),
    });
    const scale = (/** @type {string} */ side) => {
      const fromZero = lines.some((line) => line.axis === side && line.style === "BAR");
      return { range: (side === "left" && bounds) || fitting(fromZero) };
    };
    /** @type {uPlot.Options} */
    const options = {
      ...size(),
      ms: 1,
      padding: [8, sides.includes("right") ? 0 : 8, 0, sides.includes("left") ? 0 : 8],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { setScale: false, dist: 8 }, bind: { dblclick: () => null } },
      scales: { x: { range: () => [this.#range.from, this.#range.to] }, ...Object.fromEntries(sides.map((side) => [side, scale(side)])) },
      series: [{}, ...lines.flatMap(seriesOf)],
      bands: lines.map(({ color }, index) => ({ series: [3 * index + 2, 3 * index + 3], fill: `${color}30` })),
      axes: [
        {
          ...axis,
          space: 72,
          size: () => (roomy() ? 20 : 6),
          values: (_, ticks, _axis, _space, apart) => ticks.map((tick) => (roomy() ? timeTick(tick, apart) : "")),
        },
        ...sides.map(valueAxis),
      ],
      hooks: {
        setCursor: [(plot) => pointed((plot.cursor.left ?? -1) < 0 ? undefined : plot.posToVal(plot.cursor.left ?? 0, "x"))],
        setSelect: [(plot) => zoomToSelection(plot, zoom)],
      },
    };
    const plot = (this.#plot = new uPlot(options, [[], ...lines.flatMap(() => [[], [], []])], parent));
    zoom.listenTo(plot.over, (left) => plot.setCursor({ left, top: left < 0 ? left : 1 }));
    this.#resizes = new ResizeObserver(() => plot.setSize(size()));
    this.#resizes.observe(parent);
  }

  /** @param {Drawn[]} traces @param {import("./intervals.js").Range} range */
  draw(traces, range) {
    this.#range = range;
    this.#plot.setData(uPlot.join(traces.map(columnsOf)));
  }

  destroy() {
    this.#resizes.disconnect();
    this.#plot.destroy();
  }
}

/** @param {boolean} fromZero @returns {uPlot.Range.Function} */
const fitting = (fromZero) => (_, min, max) => {
  if (min === null || max === null) return [null, null];
  const [low, high] = fromZero ? [Math.min(min, 0), Math.max(max, 0)] : [min, max];
  // uPlot would put a level line at the very edge, or on an axis from zero.
  const margin = low === high ? Math.abs(low) / 20 || 1 : 0;
  return uPlot.rangeNum(low - margin, high + margin, 0.1, true);
};

/** @param {uPlot} plot @param {import("./zoom.js").Zoom} zoom */
function zoomToSelection(plot, zoom) {
  const { left, width } = plot.select;
  if (width === 0) return;
  const from = plot.posToVal(left, "x");
  zoom.show(from, plot.posToVal(left + width, "x") - from);
  plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
}

/** @param {Line} line @returns {uPlot.Series[]} */
function seriesOf({ color, style, axis }) {
  const paths = { BAR: uPlot.paths.bars?.({ size: [0.7, 24] }), BINARY: uPlot.paths.stepped?.({ align: 1 }) }[style];
  const fill = { BAR: `${color}b0`, FILLED_LINE: `${color}28` }[style];
  const bar = style === "BAR";
  const points = { show: false, size: 6, fill: color, filter: bar ? null : dots };
  const edge = { scale: axis, show: !bar, stroke: "transparent", points: { show: false }, ...(paths && { paths }) };
  return [{ ...edge, show: true, stroke: color, width: bar ? 0 : 1.75, fill, points }, edge, edge];
}

/** A value between two gaps has no line, so it gets a dot. So does the newest. @type {(plot: uPlot, series: number) => number[]} */
function dots({ data }, series) {
  const values = data[series];
  const own = [...values.keys()].filter((index) => values[index] !== undefined);
  const isGap = (/** @type {number} */ place) => (values[own[place]] ?? null) === null;
  return own.filter((_, place) => !isGap(place) && isGap(place + 1) && (isGap(place - 1) || place === own.length - 1));
}

/** A null breaks the line. @param {Drawn} trace @returns {uPlot.AlignedData} */
function columnsOf({ line, intervals, reach }) {
  const rows = intervals.flatMap((interval, index) => {
    const before = intervals[index - 1]?.time ?? interval.time;
    const broken = interval.time - before > reach && !line.unbroken && line.style !== "BAR";
    return broken ? [{ time: (before + interval.time) / 2, mean: null, max: null, min: null }, interval] : [interval];
  });
  return [rows.map(({ time }) => time), rows.map(({ mean }) => mean), rows.map(({ max }) => max), rows.map(({ min }) => min)];
}
