// Plain and styled buttons. One in push mode is on while it is held; any other is a switch.
import { html } from "lit";
import { hexOf, legible, legibleOn, rgbOf } from "../color.js";
import SwitchFace from "./switch.js";

export default class ButtonFace extends SwitchFace {
  #held = false;

  get on() {
    return this.#held || super.on;
  }

  /** @param {PointerEvent | KeyboardEvent} event */
  #down(event) {
    const presses = event instanceof KeyboardEvent ? event.key === " " || event.key === "Enter" : event.button === 0;
    if (!this.widget.pushMode || !presses) return;
    if (event instanceof KeyboardEvent) event.preventDefault();
    if (this.#held) return;
    this.#held = true;
    const sent = this.#press();
    this.untilLetGo(event, () => this.#release(sent));
  }

  /** Tells whether it went out, and so may have arrived. */
  #press() {
    this.turn(true);
    return !this.board.stale;
  }

  /** @param {boolean} pressWasSent */
  async #release(pressWasSent) {
    this.#held = false;
    if (!(await this.turn(false)) && pressWasSent && this.board.stale) this.onceReconnected(() => this.#held || this.turn(false));
  }

  /** A screen reader clicks without pressing. @param {MouseEvent} event */
  #click({ detail }) {
    if (!this.widget.pushMode) this.turn(!this.on);
    else if (detail === 0 && !this.#held) this.#release(this.#press());
  }

  render() {
    const { widget, on } = this;
    const side = on ? "on" : "off";
    const { text, textColor = widget[`${side}Color`], backgroundColor = widget[`${side}BackColor`] } = widget[`${side}ButtonState`] ?? {};
    const outline = widget.buttonStyle === "OUTLINE";
    return html`<button
      class="${outline ? "outline" : ""} ${widget.pushMode ? "push" : ""}"
      data-edge=${widget.edge ?? ""}
      aria-label=${this.name}
      aria-pressed=${on}
      .style=${colors(rgbOf(backgroundColor), rgbOf(textColor), outline || !on)}
      @pointerdown=${this.#down}
      @keydown=${this.#down}
      @click=${this.#click}
      @contextmenu=${(/** @type {Event} */ event) => event.preventDefault()}
    >
      <span class="truncate">${text || this.caption}</span>
    </button>`;
  }
}

/** @param {number[] | undefined} background @param {number[] | undefined} text @param {boolean} pale whether the theme's surface is behind the text */
function colors(background, text, pale) {
  if (background) return `--fill: ${hexOf(background)}; --ink: ${legibleOn(background, text)}; --outline: ${legible(text ?? background)}`;
  return text && pale ? `--ink: ${legible(text)}; --outline: ${legible(text)}` : "";
}

customElements.define("button-face", ButtonFace);
