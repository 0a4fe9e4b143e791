import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { Face } from "./face.js";
import { Typing } from "./typing.js";

export default class TextInputFace extends Face {
  #typing = new Typing(this, ({ value }) => this.send([value]));

  render() {
    const { hint, limit } = this.widget;
    const typing = this.#typing;
    return html`<input
      class="input"
      aria-label=${this.name}
      enterkeyhint="send"
      autocomplete="off"
      placeholder=${hint ?? nothing}
      maxlength=${limit > 0 ? limit : nothing}
      .value=${live(typing.text(this.fields.join(" ")))}
      @input=${typing.input}
      @keydown=${typing.keydown}
      @blur=${typing.blur}
    />`;
  }
}

customElements.define("text-input-face", TextInputFace);
