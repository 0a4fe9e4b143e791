// What the devices' pages are laid out with.
import { html, nothing } from "lit";
import { useStyles } from "../ui/element.js";

useStyles(import.meta.url, "devices.css");

const SHOWN_AT_ONCE = 4;

/** @param {string} title @param {unknown} content */
export const section = (title, content) =>
  html`<section class="device-section" aria-label=${title}>
    <h2 class="truncate">${title}</h2>
    ${content}
  </section>`;

/** The newest rows, and the others when they are asked for. @param {unknown[]} rows */
export function shortList(rows) {
  const earlier = rows.slice(SHOWN_AT_ONCE);
  return html`<ul class="card list">${rows.slice(0, SHOWN_AT_ONCE)}</ul>
    ${earlier.length ? html`<details><summary>${earlier.length} earlier</summary><ul class="card list">${earlier}</ul></details>` : nothing}`;
}
