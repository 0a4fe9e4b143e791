// X grows to the right and Y upwards. Two hidden sliders give it its keyboard focus and its roles.
import { html } from "lit";
import { live } from "lit/directives/live.js";
import { ascending, atShare, shareOf } from "../reading.js";
import { Dragged } from "./dragged.js";

const AXES = ["X", "Y"];
const CENTRE = [0.5, 0.5];

/** The share of the pad over which the knob's centre travels. */
const TRAVEL = 0.7;

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-0.1, 0], ArrowRight: [0.1, 0], ArrowDown: [0, -0.1], ArrowUp: [0, 0.1] };

export default class JoystickFace extends Dragged {
  /** @type {PointerEvent | KeyboardEvent | undefined} */
  #holder;
  /** Whether the device may have heard of a deflection from which the knob returns by itself. */
  #deflected = false;

  get #shares() {
    return AXES.map((_, axis) => (Number.isNaN(this.position(axis)) ? CENTRE[axis] : shareOf(this.position(axis), this.range(axis))));
  }

  /** @param {number[]} shares */
  #moveTo(shares) {
    this.move(shares.map((share, axis) => Math.round(atShare(Math.max(0, Math.min(share, 1)), this.range(axis)))));
  }

  /** @param {PointerEvent | KeyboardEvent} event */
  #take(event) {
    if (this.#holder) return;
    this.#holder = event;
    this.#deflected ||= !!this.widget.autoReturnOn && !this.board.stale;
    this.grab(event, AXES.map((_, axis) => this.position(axis)));
  }

  drop() {
    const returns = this.#holder && this.widget.autoReturnOn;
    this.#holder = undefined;
    if (returns) this.#moveTo(CENTRE);
    super.drop();
  }

  /** @param {boolean} delivered */
  report(delivered) {
    if (this.#deflected && !this.#holder && !delivered && this.board.stale) {
      this.#deflected = false;
      this.onceReconnected(() => this.#holder || this.#moveTo(CENTRE));
    }
    return super.report(delivered);
  }

  /** @param {PointerEvent & {currentTarget: HTMLElement}} event */
  #point(event) {
    const pad = event.currentTarget;
    if (event.type === "pointerdown" && event.button === 0) {
      this.#take(event);
      pad.setPointerCapture(event.pointerId);
    }
    if (!(this.#holder instanceof PointerEvent) || this.#holder.pointerId !== event.pointerId) return;
    const { left, top, width, height } = pad.getBoundingClientRect();
    const offsets = [(event.clientX - left) / width - 0.5, 0.5 - (event.clientY - top) / height];
    this.#moveTo(offsets.map((offset) => 0.5 + offset / TRAVEL));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    this.#take(event);
    const least = (/** @type {number} */ axis) => 1 / Math.abs(this.range(axis).max - this.range(axis).min);
    this.#moveTo(this.#shares.map((share, axis) => share + Math.sign(arrow[axis]) * Math.max(Math.abs(arrow[axis]), least(axis))));
  }

  render() {
    const shares = this.#shares;
    const slider = (/** @type {string} */ title, /** @type {number} */ axis) => {
      const range = this.range(axis);
      const { min, max } = ascending(range);
      return html`<input
        type="range"
        class="visually-hidden"
        aria-label="${this.name} ${title}"
        min=${min}
        max=${max}
        .value=${live(String(Math.round(atShare(shares[axis], range))))}
        @input=${(/** @type {import("./face.js").FieldEvent} */ { target }) => this.#moveTo(shares.with(axis, shareOf(target.valueAsNumber, range)))}
      />`;
    };
    return html`<div class="pad" @pointerdown=${this.#point} @pointermove=${this.#point} @keydown=${this.#key}>
      <div class="knob" .style=${`--x: ${(shares[0] - 0.5) * TRAVEL}; --y: ${(0.5 - shares[1]) * TRAVEL}`}></div>
      ${AXES.map(slider)}
    </div>`;
  }
}

customElements.define("joystick-face", JoystickFace);
