import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { MISSING, numberOf } from "../reading.js";
import StepFace from "./step.js";
import { Typing } from "./typing.js";

export default class NumberInputFace extends StepFace {
  #typing = new Typing(this, ({ value }) => this.#commit(value));
  #problem = "";

  get limits() {
    const { min = 0, max = 0 } = this.widget;
    return min === max ? { min: -Infinity, max: Infinity } : super.limits;
  }

  /** @param {number} direction */
  step(direction) {
    const from = numberOf(this.#typing.text(this.fields[0]));
    this.#typing.forget();
    this.#problem = "";
    return super.step(direction, from);
  }

  /** @param {string} text */
  #commit(text) {
    // Many number pads have only a comma. Before exactly three digits it might part thousands, so that is refused.
    const number = numberOf(text.replace(/,(?!\d{3}\s*$)/, "."));
    const { min, max } = this.limits;
    if (Number.isNaN(number)) this.#problem = text.includes(",") ? "Use no comma" : "Not a number";
    else this.#problem = number < min || number > max ? `From ${min} to ${max}` : "";
    this.requestUpdate();
    return !this.#problem && this.send([number]);
  }

  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  #keydown(event) {
    if (event.key === "Escape") this.#problem = "";
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction) return this.#typing.keydown(event);
    event.preventDefault();
    this.step(direction);
  }

  render() {
    const typing = this.#typing;
    const { suffix } = this.widget;
    return html`${this.stepper(-1)}
      <label>
        <input
          class="input"
          aria-label=${this.name}
          aria-invalid=${!!this.#problem}
          inputmode=${this.limits.min < 0 ? "text" : "decimal"}
          enterkeyhint="send"
          autocomplete="off"
          placeholder=${MISSING}
          .value=${live(typing.text(this.fields[0] ?? ""))}
          @input=${typing.input}
          @keydown=${this.#keydown}
          @blur=${typing.blur}
        />
        ${suffix ? html`<span class="muted small truncate">${suffix}</span>` : nothing}
      </label>
      ${this.stepper(1)}
      <div class="widget-alert" role="alert">${this.#problem ? html`<span>${this.#problem}</span>` : nothing}</div>`;
  }
}

customElements.define("number-input-face", NumberInputFace);
