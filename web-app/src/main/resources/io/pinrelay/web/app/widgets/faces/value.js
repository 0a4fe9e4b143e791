import { html, nothing } from "lit";
import { MISSING, ascending, captionOf, numberOf, rangeOf, readingOf, shareOf } from "../reading.js";
import { Face } from "./face.js";

/** More than this fits no tile, and would only cost time. */
const LONGEST = 300;
const NUMBER_AND_UNIT = /^([-+]?[\d.,]+)(\s?[^\d\s.,]\S{0,6})$/;
/** A unit is set smaller, so each of its characters takes about this much of a digit's room. */
const UNIT_SCALE = 0.85;

/** In characters of the usual width. @param {string} text */
const widthOf = (text) => text.length + (text.match(/[%@MWmw]/g)?.length ?? 0) / 2;

/** Text that is as large as its tile allows. @param {string} whole */
export function fitted(whole) {
  const text = whole.slice(0, LONGEST);
  const [, figure = text, unit = ""] = NUMBER_AND_UNIT.exec(text) ?? [];
  const chars = widthOf(figure) + UNIT_SCALE * widthOf(unit);
  const content = [figure, unit && html`<span class="unit">${unit}</span>`];
  return html`<span class="fitted truncate ${text === MISSING ? "muted" : ""}" title=${text} .style=${`--chars: ${chars}`}>${content}</span>`;
}

/**
 * A gauge or a level. Without a number it is no meter, and its text speaks for itself.
 * @param {Face} face @param {string} look @param {(caption: string, range: import("../reading.js").Range) => unknown} content
 */
export function meter({ widget, fields, name }, look, content) {
  const reading = readingOf(fields, widget);
  const number = numberOf(reading);
  const range = rangeOf(widget, 1023);
  const { min, max } = ascending(range);
  const caption = captionOf(reading, widget);
  const ifNumber = (/** @type {unknown} */ value) => (Number.isNaN(number) ? nothing : value);
  return html`<div
    class=${look}
    role=${ifNumber("meter")}
    aria-label=${ifNumber(name)}
    aria-valuemin=${ifNumber(min)}
    aria-valuemax=${ifNumber(max)}
    aria-valuenow=${ifNumber(Math.max(min, Math.min(number, max)))}
    aria-valuetext=${ifNumber(caption)}
    .style=${`--share: ${shareOf(number, range)}`}
  >
    ${content(caption, range)}
  </div>`;
}

export default class ValueFace extends Face {
  render() {
    return fitted(captionOf(readingOf(this.fields, this.widget), this.widget));
  }
}

customElements.define("value-face", ValueFace);
