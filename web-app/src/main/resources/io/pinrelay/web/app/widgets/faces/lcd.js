// Two lines of 16 characters. A simple one has a pin and a format for each; an advanced one takes "p, x, y, text" and "clr".
import { html } from "lit";
import { formatted, readingOf } from "../reading.js";
import { Face } from "./face.js";

const COLUMNS = 16;
const ROWS = [0, 1];

const blank = () => ROWS.map(() => Array(COLUMNS).fill(" "));

export default class LcdFace extends Face {
  #cells = blank();

  get streams() {
    return this.widget.advancedMode ? super.streams.slice(0, 1) : super.streams;
  }

  reset() {
    super.reset();
    this.#cells = blank();
  }

  /** @param {string[]} fields */
  receive([command, x, y, text = ""]) {
    if (command === "clr") this.#cells = blank();
    const start = Number(y) * COLUMNS + Number(x);
    if (command !== "p" || !Number.isInteger(start) || start < 0) return;
    // What does not fit the first line goes on in the second.
    [...text].slice(0, Math.max(0, ROWS.length * COLUMNS - start)).forEach((character, index) => {
      this.#cells[Math.floor((start + index) / COLUMNS)][(start + index) % COLUMNS] = character < " " ? " " : character;
    });
  }

  get #lines() {
    const { widget, streams } = this;
    if (widget.advancedMode) return this.#cells.map((row) => row.join(""));
    const readings = ROWS.map((row) => readingOf(this.values[row] ?? [], streams[row] ?? {}));
    return ROWS.map((row) => {
      const format = widget[`textFormatLine${row + 1}`];
      return format || streams[row]?.pin >= 0 ? formatted(format, readings, row).replace(/[\r\n]/g, "") : "";
    });
  }

  render() {
    return html`<div class="lcd">${this.#lines.map((line) => html`<div>${line}</div>`)}</div>`;
  }
}

customElements.define("lcd-face", LcdFace);
