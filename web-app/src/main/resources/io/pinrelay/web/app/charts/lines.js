// What a chart's streams mean on its dashboard.
import { pinOf, receiversOf } from "../live/model.js";
import { hexOf, rgbOf } from "../widgets/color.js";
import { MERGERS } from "./intervals.js";

/** Each stands out from the surfaces of both themes. */
export const PALETTE = ["#2b86e0", "#e0730d", "#1a9e6e", "#b45fd6", "#dd4f6b", "#1499ab", "#a08a12", "#7c8696"];

/**
 * @typedef {object} Line
 * @property {number} stream its place among the widget's streams
 * @property {string} title
 * @property {string} pin
 * @property {number[]} devices
 * @property {string} merger a key of MERGERS
 * @property {string} color #rrggbb
 * @property {string} style LINE, FILLED_LINE, BAR or BINARY
 * @property {string} unit
 * @property {"left" | "right"} axis
 * @property {boolean} unbroken whether it is drawn across gaps
 */

/** Black and white, which the phone apps used on their own backgrounds, would vanish in one of the themes. @param {number[]} rgb */
const showsInBothThemes = (rgb) => Math.max(...rgb) > 80 && Math.min(...rgb) < 200;

/** @param {Record<string, any>} stream @param {number} place */
export function colorOfStream({ color }, place) {
  const rgb = rgbOf(color);
  return rgb && showsInBothThemes(rgb) ? hexOf(rgb) : PALETTE[place % PALETTE.length];
}

/** A stream without a pin has no line. @param {Record<string, any>} chart @param {import("../live/model.js").Model} model @returns {Line[]} */
export function linesOf(chart, model) {
  /** @type {Record<string, any>[]} */
  const streams = chart.dataStreams ?? [];
  return streams.flatMap((stream, place) => {
    const pin = pinOf(stream?.pin ?? {});
    if (!pin) return [];
    const receivers = receiversOf(model, stream.targetId ?? 0);
    const devices = model.devices.filter(({ id }) => receivers.includes(id));
    const title = stream.title && stream.title !== pin ? stream.title : (devices[0]?.pinNames?.[pin] ?? pin);
    return {
      stream: place,
      title: String(title),
      pin,
      devices: devices.map(({ id }) => id),
      merger: Object.hasOwn(MERGERS, stream.functionType) ? stream.functionType : "AVG",
      color: colorOfStream(stream, place),
      style: stream.graphType,
      unit: String(stream.suffix ?? "").trim(),
      axis: stream.axis === "right" ? "right" : "left",
      unbroken: !!stream.connectMissingPointsEnabled,
    };
  });
}
