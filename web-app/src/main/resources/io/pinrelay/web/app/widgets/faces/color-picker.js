import { html } from "lit";
import { live } from "lit/directives/live.js";
import { hexOf } from "../color.js";
import { atShare, shareOf } from "../reading.js";
import { Dragged } from "./dragged.js";

const CHANNELS = [0, 1, 2];
const SCALES = [
  { title: "hue", max: 360 },
  { title: "saturation", max: 100 },
  { title: "brightness", max: 100 },
];

/** Red, green and blue, each from 0 to 1. @param {number[]} hsb */
const toShares = ([hue, saturation, brightness]) =>
  [5, 3, 1].map((offset) => {
    const sector = (offset + hue / 60) % 6;
    return (brightness / 100) * (1 - (saturation / 100) * Math.max(0, Math.min(sector, 4 - sector, 1)));
  });

/** Grey has no hue and black no saturation either, so those stay as they were. @param {number[]} shares @param {number[]} before */
function toHsb([red, green, blue], before) {
  const most = Math.max(red, green, blue);
  const spread = most - Math.min(red, green, blue);
  const sector = most === red ? (green - blue) / spread + 6 : most === green ? (blue - red) / spread + 2 : (red - green) / spread + 4;
  return [spread ? (sector % 6) * 60 : before[0], most ? (100 * spread) / most : before[1], 100 * most];
}

/** @param {number[]} hsb */
const css = (hsb) => hexOf(toShares(hsb).map((share) => share * 255));

export default class ColorPickerFace extends Dragged {
  #hsb = [0, 100, 100];

  /** @param {number[]} hsb */
  #channels(hsb) {
    return toShares(hsb).map((share, channel) => Math.round(atShare(share, this.range(channel))));
  }

  /** @param {number} index @param {number} value */
  #set(index, value) {
    this.#hsb = this.#hsb.with(index, value);
    this.move(this.#channels(this.#hsb));
  }

  render() {
    const position = CHANNELS.map((channel) => this.position(channel));
    const known = position.some((each) => !Number.isNaN(each));
    if (known && position.join() !== this.#channels(this.#hsb).join()) {
      this.#hsb = toHsb(position.map((each, channel) => shareOf(each, this.range(channel))), this.#hsb);
    }
    const hsb = this.#hsb;
    const shades = `--pure: ${css([hsb[0], 100, 100])}; --bright: ${css(hsb.with(2, 100))}; --chosen: ${known ? css(hsb) : "transparent"}`;
    const scale = (/** @type {typeof SCALES[0]} */ { title, max }, /** @type {number} */ index) =>
      html`<input
        type="range"
        class="range ${title}"
        aria-label="${this.name} ${title}"
        max=${max}
        .value=${live(String(Math.round(hsb[index])))}
        @pointerdown=${(/** @type {PointerEvent} */ event) => this.grab(event, position)}
        @input=${(/** @type {import("./face.js").FieldEvent} */ { target }) => this.#set(index, target.valueAsNumber)}
      />`;
    return html`<div .style=${shades}>
      <div class="swatch" role="img" aria-label=${known ? css(hsb) : "No colour yet"}></div>
      ${SCALES.map(scale)}
    </div>`;
  }
}

customElements.define("color-picker-face", ColorPickerFace);
