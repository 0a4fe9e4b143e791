// copyButton(text, "Copy the token") is the button alone; copyable(text, "Copy the token") shows the text beside it.
import { html } from "lit";
import { icon } from "./icon.js";
import { attempt } from "./toast.js";

/** @param {string} text */
export const copy = (text) => attempt(() => navigator.clipboard.writeText(text), "Copied");

/** @param {string} text */
export const copyButton = (text, label = "Copy") =>
  html`<button type="button" class="icon-button" aria-label=${label} title=${label} @click=${() => copy(text)}>
    ${icon("copy")}
  </button>`;

/** @param {string} text */
export const copyable = (text, label = "Copy") =>
  html`<div class="copyable"><code class="grow">${text}</code>${copyButton(text, label)}</div>`;
