// A type that we do not draw: its name, and its value if it has one.
import { html, nothing } from "lit";
import { kindOf } from "../catalog.js";
import { Face } from "./face.js";

export default class OtherFace extends Face {
  render() {
    const { type, text, value } = this.widget;
    const shown = this.fields.join(" ") || text || (this.streams[0]?.pin >= 0 ? "" : value);
    return html`<span class="muted small truncate">${kindOf(type).title}</span>
      ${shown ? html`<span class="figure truncate">${String(shown)}</span>` : nothing}`;
  }
}

customElements.define("other-face", OtherFace);
