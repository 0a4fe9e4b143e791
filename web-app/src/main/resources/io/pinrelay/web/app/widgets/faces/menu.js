import { html } from "lit";
import { live } from "lit/directives/live.js";
import { Face } from "./face.js";

/**
 * @param {string} name @param {string[]} labels @param {number} chosen its index, or any other number for none
 * @param {(index: number) => unknown} choose
 */
export const dropDown = (name, labels, chosen, choose, hint = "Choose") =>
  html`<select class="input" aria-label=${name} @change=${(/** @type {import("./face.js").FieldEvent} */ { target }) => choose(Number(target.value))}>
    <option disabled hidden .selected=${live(!(chosen in labels))}>${hint}</option>
    ${labels.map((label, index) => html`<option value=${index} .selected=${live(index === chosen)}>${label}</option>`)}
  </select>`;

/** Its choices count from 1. */
export default class MenuFace extends Face {
  render() {
    const { labels = [], hint } = this.widget;
    return dropDown(this.name, labels, this.number - 1, (index) => this.send([index + 1]), hint);
  }
}

customElements.define("menu-face", MenuFace);
