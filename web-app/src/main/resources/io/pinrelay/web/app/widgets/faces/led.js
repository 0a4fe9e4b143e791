import { html } from "lit";
import { MISSING, shareOf } from "../reading.js";
import { Face } from "./face.js";

const FULL = 255;

export default class LedFace extends Face {
  render() {
    const { max } = this.widget;
    const share = shareOf(this.number, { min: 0, max: max > 0 && max < FULL ? max : FULL });
    const lit = share === 1 ? "on" : `${Math.ceil(share * 100)}%`;
    const state = Number.isNaN(this.number) ? this.fields.join(" ") || "no value" : share ? lit : "off";
    // The dimmest light must still differ from none.
    return html`<div class="led" role="img" aria-label="${this.name}: ${state}" .style=${`--light: ${share && 0.25 + 0.75 * share}`}>
      ${Number.isNaN(this.number) ? MISSING : ""}
    </div>`;
  }
}

customElements.define("led-face", LedFace);
