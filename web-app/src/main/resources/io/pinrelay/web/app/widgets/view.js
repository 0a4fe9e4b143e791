// <widget-view .widget .board> is a whole tile: the card, the label and the face that its kind has. It fills its parent,
// which must have a height, and nothing inside it can change its size. Set `inert` on it while it is being moved.
import { html, nothing } from "lit";
import { openDialog } from "../ui/dialog.js";
import { Element, useStyles } from "../ui/element.js";
import { icon } from "../ui/icon.js";
import { kindOf } from "./catalog.js";
import { hexOf, legible, ownColor } from "./color.js";

for (const sheet of ["widgets.css", "controls.css", "displays.css"]) useStyles(import.meta.url, sheet);

/** @typedef {import("../live/model.js").Widget} Widget */

export default class WidgetView extends Element {
  static properties = { widget: { attribute: false }, board: { attribute: false }, enlarged: { attribute: false } };

  /** @type {HTMLElement | undefined} */
  #face;
  #type = "";
  #undelivered = false;
  #unloadable = false;

  constructor() {
    super();
    this.widget = /** @type {Widget} */ ({});
    this.board = /** @type {import("../live/board.js").Board} */ ({});
    /** Whether it has been given the room that it needs, whatever its own size. */
    this.enlarged = false;
    this.addEventListener("delivery", (event) => {
      const undelivered = !(/** @type {CustomEvent<boolean>} */ (event).detail);
      if (undelivered !== this.#undelivered) this.requestUpdate();
      this.#undelivered = undelivered;
    });
  }

  willUpdate() {
    const { widget, board } = this;
    if (widget.type !== this.#type) this.#load(widget.type);
    if (this.#face) Object.assign(this.#face, { widget, board });
    const rgb = ownColor(widget);
    this.style.setProperty("--accent", rgb ? legible(rgb) : null);
    this.style.setProperty("--glow", rgb ? hexOf(rgb) : null);
    this.dataset.type = widget.type;
  }

  /** @param {string} type */
  async #load(type) {
    this.#type = type;
    this.#face = undefined;
    const module = await import(kindOf(type).face).catch(() => undefined);
    if (type !== this.#type) return;
    this.#unloadable = !module;
    this.#face = module && new module.default();
    this.#face?.classList.add("face");
    this.requestUpdate();
  }

  render() {
    const { label, type, width, height, isDisabled, isHidden } = this.widget;
    const { title, least } = kindOf(type);
    const name = label || title;
    // An imported widget can be of any size. One that is too small to be used is a picture of itself, and opens.
    const cramped = !this.enlarged && (width < least.width || height < least.height);
    return html`<div class="widget ${this.#undelivered ? "undelivered" : ""} ${isHidden ? "unseen" : ""}" role="group" aria-label=${name}>
      ${label ? html`<div class="widget-label truncate" title=${label}>${label}</div>` : nothing}
      <div class="widget-body ${isDisabled ? "disabled" : ""}" ?inert=${cramped || isDisabled}>
        ${this.#unloadable ? html`<p class="muted small">Reload the page to see this.</p>` : this.#face}
      </div>
      ${cramped ? html`<button class="widget-opener" aria-label="Open ${name}" @click=${() => this.#open(name)}></button>` : nothing}
      <div class="widget-alert" role="status">${this.#undelivered ? html`${icon("warning")}<span>Not delivered</span>` : nothing}</div>
    </div>`;
  }

  /** @param {string} title */
  #open(title) {
    const { size } = kindOf(this.widget.type);
    const widget = { ...this.widget, ...size, label: "" };
    openDialog({ title }, () => html`<widget-view class="opened" .style=${`--rows: ${size.height}`} .widget=${widget} .board=${this.board}></widget-view>`);
  }
}

customElements.define("widget-view", WidgetView);
