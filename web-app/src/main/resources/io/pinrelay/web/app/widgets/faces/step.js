import { html, nothing } from "lit";
import { icon, strokes } from "../../ui/icon.js";
import { ascending, captionOf, rangeOf, tidy } from "../reading.js";
import { Face } from "./face.js";

export default class StepFace extends Face {
  /** @param {number} direction 1 or -1 */
  step(direction, from = this.number) {
    const { step, isSendStep, isLoopOn } = this.widget;
    const change = direction * (step || 1);
    if (isSendStep) return this.send([change]);
    const { min, max } = this.limits;
    const start = Number.isNaN(from) ? Math.max(min, Math.min(0, max)) : from;
    const next = tidy(start + change);
    if (isLoopOn && next > max && start >= max) return this.send([min]);
    if (isLoopOn && next < min && start <= min) return this.send([max]);
    return this.send([Math.max(min, Math.min(next, max))]);
  }

  get limits() {
    return ascending(rangeOf(this.widget));
  }

  /** @param {number} direction */
  stepper(direction) {
    const arrow = this.vertical ? ["m6 9 6 6 6-6", "m6 15 6-6 6 6"] : ["m15 6-6 6 6 6", "m9 6 6 6-6 6"];
    const sign = direction > 0 ? icon("add") : strokes("M5 12h14");
    return html`<button class="stepper" aria-label="${direction > 0 ? "Increase" : "Decrease"} ${this.name}" @click=${() => this.step(direction)}>
      ${this.widget.isArrowsOn ? strokes(arrow[direction > 0 ? 1 : 0]) : sign}
    </button>`;
  }

  render() {
    const { showValueOn = true, isSendStep } = this.widget;
    const value = html`<span class="figure truncate">${captionOf(this.fields.join(" "), this.widget)}</span>`;
    return html`${this.stepper(-1)}${showValueOn && !isSendStep ? value : nothing}${this.stepper(1)}`;
  }
}

customElements.define("step-face", StepFace);
