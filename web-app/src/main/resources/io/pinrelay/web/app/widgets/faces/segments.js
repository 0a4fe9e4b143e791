import { html } from "lit";
import { Face } from "./face.js";

/** Its choices count from 1. */
export default class SegmentsFace extends Face {
  render() {
    const segment = (/** @type {string} */ label, /** @type {number} */ index) =>
      html`<button aria-pressed=${this.number === index + 1} @click=${() => this.send([index + 1])}>
        <span class="truncate">${label || index + 1}</span>
      </button>`;
    return html`<div class="segmented">${this.widget.labels?.map(segment)}</div>`;
  }
}

customElements.define("segments-face", SegmentsFace);
