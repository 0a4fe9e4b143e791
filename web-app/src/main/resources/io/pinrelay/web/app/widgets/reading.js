// From what a device sends to what is shown, and from a control's position to what is sent.

/** @typedef {{min: number, max: number}} Range */

export const MISSING = "–";

const DECIMAL = /^\s*[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*$/i;

/** What C and Python print for a reading that failed. */
const FAILED = /^\s*[-+]?(nan|inf|infinity|ovf)\s*$/i;

/** The range that the legacy apps map from. */
const ANALOG = { min: 0, max: 1023 };

/** NaN for anything but a finite decimal number. @param {string | undefined} text */
export const numberOf = (text = "") => (DECIMAL.test(text) && Number.isFinite(Number(text)) ? Number(text) : NaN);

/** Without the dust of binary fractions: 0.1 + 0.2 is 0.3. @param {number} number */
export const tidy = (number) => Number(number.toPrecision(14));

/** A widget that was never given a range has 0 to 0. `min` may be above `max`. @param {Record<string, any>} stream @returns {Range} */
export function rangeOf({ min = 0, max = 0 }, usualMax = 255) {
  return min !== max && Number.isFinite(max - min) ? { min, max } : { min: 0, max: usualMax };
}

/** The same, from low to high. @param {Range} range */
export const ascending = ({ min, max }) => ({ min: Math.min(min, max), max: Math.max(min, max) });

/** From 0 to 1, and 0 for NaN. @param {number} number @param {Range} range */
export const shareOf = (number, { min, max }) => Math.max(0, Math.min((number - min) / (max - min), 1)) || 0;

/** @param {number} share @param {Range} range */
export const atShare = (share, { min, max }) => min + share * (max - min);

/** A display's value as text, after range mapping. @param {string[]} fields @param {Record<string, any>} stream */
export function readingOf(fields, stream) {
  const number = fields.length === 1 && stream.rangeMappingOn ? numberOf(fields[0]) : NaN;
  if (Number.isNaN(number)) return fields.join(" ");
  const share = stream.pinType === "DIGITAL" && !stream.pwmMode ? number : number / ANALOG.max;
  return String(Number(atShare(share, rangeOf(stream, ANALOG.max)).toFixed(2)));
}

/**
 * Fills in /pin/, /pin./ and /pin.##/, and an LCD's /pin0/ and /pin1/.
 * @param {string | undefined} format @param {string[]} readings @param {number} own the one that /pin/ means
 */
export function formatted(format, readings, own = 0) {
  if (!format) return rounded(readings[own]);
  return format.replace(/\/pin(\d?)(?:\.(#{0,20}))?\//g, (_, index, places) => rounded(readings[index || own], places?.length));
}

/** A value in its format, which may be just a unit. What is not there has no unit. @param {string} reading @param {Record<string, any>} widget */
export function captionOf(reading, { valueFormatting, suffix }) {
  if (!reading || FAILED.test(reading)) return rounded(reading);
  const format = valueFormatting || suffix || "";
  return formatted(format.includes("/pin") ? format : `/pin/ ${format}`, [reading]).trim();
}

/** @param {string | undefined} reading @param {number} [places] */
function rounded(reading, places) {
  if (!reading) return MISSING;
  if (FAILED.test(reading)) return /nan/i.test(reading) ? "NaN" : reading;
  const number = numberOf(reading);
  if (places === undefined || Number.isNaN(number)) return reading;
  return number.toFixed(places).replace(/^-(?=[0.]+$)/, "");
}
