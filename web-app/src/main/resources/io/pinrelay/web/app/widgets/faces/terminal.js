import { html, nothing } from "lit";
import { strokes } from "../../ui/icon.js";
import { Face } from "./face.js";

/** The characters that are kept. All of them are laid out again for each new line. */
const KEPT = 6000;

export default class TerminalFace extends Face {
  #text = "";
  /** Whether the device ends its lines, as println does. Until it has, each write is a line. */
  #endsLines = false;

  reset() {
    super.reset();
    this.#text = "";
    this.#endsLines = false;
  }

  /** @param {string[]} fields @param {boolean} own */
  receive(fields, own) {
    const written = fields.join(" ").replaceAll("\r", "");
    if (written === "clr") return this.reset();
    if (!written) return;
    this.#endsLines ||= !own && written.includes("\n");
    const breaks = (own || !this.#endsLines) && this.#text && !this.#text.endsWith("\n");
    this.#text = (this.#text + (breaks ? "\n" : "") + (own ? `> ${written.trimEnd()}\n` : written)).slice(-KEPT);
  }

  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  async #submit(event) {
    event.preventDefault();
    const field = /** @type {HTMLInputElement} */ (event.target.elements[0]);
    const line = field.value;
    const sent = this.widget.attachNewLine ? `${line}\n` : line;
    field.value = "";
    if (sent && !(await this.send([sent]))) field.value ||= line;
  }

  render() {
    const { autoScrollOn, terminalInputOn } = this.widget;
    const entry = html`<form @submit=${this.#submit}>
      <input class="input" aria-label="Send to ${this.name}" placeholder="Type here" enterkeyhint="send" autocomplete="off" autocapitalize="off" spellcheck="false" />
      <button class="stepper" aria-label="Send">${strokes("M5 12h14m-6-6 6 6-6 6")}</button>
    </form>`;
    return html`<div class="screen ${autoScrollOn ? "follows" : ""}" role="log" aria-live="off" aria-label=${this.name} tabindex="0">
        <samp class=${this.#text ? "" : "muted"}>${this.#text || "No output yet"}</samp>
      </div>
      ${terminalInputOn ? entry : nothing}`;
  }
}

customElements.define("terminal-face", TerminalFace);
