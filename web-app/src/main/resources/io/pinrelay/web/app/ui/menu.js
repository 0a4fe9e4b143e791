// A "more" button and its menu: menu("Actions for Lamp", [{ label: "Delete", icon: "trash", danger: true, run }]).
// An item that is false is left out, and an error of `run` is shown as a toast.
import { html, nothing } from "lit";
import { icon } from "./icon.js";
import { attempt } from "./toast.js";

/** @typedef {{label: string, icon?: import("./icon.js").IconName, danger?: boolean, run: () => unknown}} MenuItem */

/** @param {string} label @param {Array<MenuItem | false>} items */
export const menu = (label, items) =>
  html`<button type="button" class="icon-button" aria-label=${label} @click=${aim}>${icon("more")}</button>
    <div class="menu" popover>${items.map((item) => (item ? entry(item) : nothing))}</div>`;

/** @param {MenuItem} item */
function entry(item) {
  const choose = (/** @type {Event} */ event) => {
    /** @type {HTMLElement} */ (event.currentTarget).parentElement?.hidePopover();
    attempt(item.run);
  };
  return html`<button type="button" class="row ${item.danger ? "danger" : ""}" @click=${choose}>
    ${item.icon ? icon(item.icon) : nothing}${item.label}
  </button>`;
}

/** Puts the menu on the side of its button that has more room; the browser then opens it. @param {Event} event */
function aim(event) {
  const button = /** @type {HTMLButtonElement} */ (event.currentTarget);
  const list = /** @type {HTMLElement} */ (button.nextElementSibling);
  const { top, bottom, right } = button.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const below = top < clientHeight / 2;
  list.style.inset = `${below ? `${bottom}px` : "auto"} ${clientWidth - right}px ${below ? "auto" : `${clientHeight - top}px`} auto`;
  button.popoverTargetElement = list;
}
