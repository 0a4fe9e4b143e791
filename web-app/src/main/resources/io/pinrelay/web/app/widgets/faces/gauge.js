import { html } from "lit";
import { Face } from "./face.js";
import { fitted, meter } from "./value.js";

const ARC = "M11.9 72A44 44 0 1 1 88.1 72";

export default class GaugeFace extends Face {
  render() {
    return meter(
      this,
      "gauge",
      (caption, { min, max }) =>
        html`<svg viewBox="0 0 100 90" aria-hidden="true">
            <path d=${ARC} />
            <path d=${ARC} class="filled" pathLength="1" />
            <text x="7" y="88">${min}</text>
            <text x="93" y="88" text-anchor="end">${max}</text>
          </svg>
          ${fitted(caption)}`,
    );
  }
}

customElements.define("gauge-face", GaugeFace);
