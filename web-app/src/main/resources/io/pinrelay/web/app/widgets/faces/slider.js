import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { MISSING, ascending, captionOf, shareOf } from "../reading.js";
import { Dragged } from "./dragged.js";

export default class SliderFace extends Dragged {
  render() {
    const { maximumFractionDigits = 0, showValueOn = true } = this.widget;
    const places = Math.max(0, Math.min(maximumFractionDigits, 6)) || 0;
    const range = this.range(0);
    const { min, max } = ascending(range);
    const position = this.position(0);
    const known = !Number.isNaN(position);
    const caption = known ? captionOf(position.toFixed(places), this.widget) : MISSING;
    const widest = Math.max(min.toFixed(places).length, max.toFixed(places).length);
    return html`<input
        type="range"
        class="range ${this.vertical ? "vertical" : ""} ${range.min > range.max ? "flipped" : ""}"
        aria-label=${this.name}
        aria-orientation=${this.vertical ? "vertical" : nothing}
        min=${min}
        max=${max}
        step=${`1e-${places}`}
        .value=${live(String(known ? position : range.min))}
        .style=${`--share: ${shareOf(position, range)}`}
        @pointerdown=${(/** @type {PointerEvent} */ event) => this.grab(event, [position])}
        @input=${(/** @type {import("./face.js").FieldEvent} */ { target }) => this.move([target.valueAsNumber])}
      />
      ${showValueOn ? html`<span class="figure truncate" .style=${`--chars: ${widest}`}>${caption}</span>` : nothing}`;
  }
}

customElements.define("slider-face", SliderFace);
