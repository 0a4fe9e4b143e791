import { html } from "lit";
import { live } from "lit/directives/live.js";
import { rangeOf, shareOf } from "../reading.js";
import { Face } from "./face.js";

export default class SwitchFace extends Face {
  get on() {
    return shareOf(this.number, rangeOf(this.widget, 1)) > 0.5;
  }

  /** @param {boolean} on */
  turn(on) {
    const { min, max } = rangeOf(this.widget, 1);
    return this.send([on ? max : min]);
  }

  get caption() {
    return (this.on ? this.widget.onLabel : this.widget.offLabel) || (this.on ? "On" : "Off");
  }

  render() {
    return html`<label>
      <span class="truncate" aria-hidden="true">${this.caption}</span>
      <input type="checkbox" role="switch" class="switch" aria-label=${this.name} .checked=${live(this.on)} @change=${() => this.turn(!this.on)} />
    </label>`;
  }
}

customElements.define("switch-face", SwitchFace);
