import { html, nothing } from "lit";
import { Face } from "./face.js";
import { meter } from "./value.js";

export default class LevelFace extends Face {
  render() {
    const { showValueOn = true, isAxisFlipOn } = this.widget;
    return meter(
      this,
      `level ${this.vertical ? "vertical" : ""} ${isAxisFlipOn ? "flipped" : ""}`,
      (caption) => html`<div class="bar"></div>${showValueOn ? html`<span class="figure truncate">${caption}</span>` : nothing}`,
    );
  }
}

customElements.define("level-face", LevelFace);
