// Colours are stored as signed 32-bit RGBA. Any of them may have been chosen, so none is used for text as it is.

/** @typedef {number[]} Rgb each from 0 to 255 */

/** The luminances that have AA contrast with every surface of the light theme, and of the dark one. */
const BRIGHTEST_ON_LIGHT = 0.15;
const DARKEST_ON_DARK = 0.3;

const BLACK = [0, 0, 0];
const WHITE = [255, 255, 255];

/** Nothing for a transparent one, which is what a colour that was never set is. @param {number | undefined} color */
export const rgbOf = (color = 0) => (color & 0xff ? [24, 16, 8].map((shift) => (color >>> shift) & 0xff) : undefined);

/** @param {Rgb} rgb */
export const hexOf = (rgb) => `#${rgb.map((part) => Math.round(part).toString(16).padStart(2, "0")).join("")}`;

/** @param {string} hex #rrggbb */
export const storedColor = (hex) => (parseInt(hex.slice(1), 16) << 8) | 0xff;

/** @param {Record<string, any>} widget */
export const ownColor = ({ color, isDefaultColor }) => (isDefaultColor ? undefined : rgbOf(color));

/** The nearest shade that can be read in each theme, for CSS. @param {Rgb} rgb */
export function legible(rgb) {
  const onLight = shade(rgb, BLACK, (each) => luminance(each) <= BRIGHTEST_ON_LIGHT);
  const onDark = shade(rgb, WHITE, (each) => luminance(each) >= DARKEST_ON_DARK);
  return `light-dark(${onLight}, ${onDark})`;
}

/** The nearest shade that can be read on a background, for CSS. @param {Rgb} background @param {Rgb} [wanted] */
export function legibleOn(background, wanted) {
  const extreme = contrast(background, BLACK) > contrast(background, WHITE) ? BLACK : WHITE;
  return shade(wanted ?? extreme, extreme, (each) => contrast(background, each) >= 4.5);
}

/** @param {Rgb} from @param {Rgb} towards @param {(rgb: Rgb) => boolean} willDo */
function shade(from, towards, willDo) {
  for (let share = 0; share < 1; share += 0.02) {
    const rgb = from.map((part, index) => Math.round(part + (towards[index] - part) * share));
    if (willDo(rgb)) return hexOf(rgb);
  }
  return hexOf(towards);
}

/** As WCAG 2 defines it. @param {Rgb} rgb */
function luminance(rgb) {
  const [red, green, blue] = rgb.map((part) => (part <= 10 ? part / 255 / 12.92 : ((part / 255 + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** @param {Rgb} one @param {Rgb} other */
function contrast(one, other) {
  const ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}
