// A tab's grid, on which widgets are moved and resized: by mouse, by keyboard, and by touch once a tap has chosen one,
// so that a finger on any other still scrolls. A change shows at once and is saved behind.
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { moveWidgets } from "../live/edits.js";
import { BACKSTAGE, COLUMNS, arrange, boxesOn, clamp, tabsOf } from "../live/layout.js";
import { Element } from "../ui/element.js";
import { icon } from "../ui/icon.js";
import { attempt } from "../ui/toast.js";
import { kindOf } from "../widgets/catalog.js";
import { drag } from "./drag.js";
import { moveToTab } from "./tabs.js";
import { areaOf } from "./widget-grid.js";

const TALLEST = 24;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @typedef {import("../live/board.js").Board} Board */
/** @typedef {import("../live/layout.js").Box} Box */
/** @typedef {import("../live/model.js").Widget} Widget */
/** @typedef {(board: Board, widget: Widget) => unknown} Action */

/** @param {Widget} widget @returns {string} */
export const titleOf = ({ label, type }) => label || BACKSTAGE[type] || kindOf(type).title;

/** @param {Box} box */
const describe = ({ x, y, width, height }) => `column ${x + 1}, row ${y + 1}, ${width} wide, ${height} high`;

/** @type {(boxes: Box[], id: number) => Box} */
const boxOf = (boxes, id) => /** @type {Box} */ (boxes.find((box) => box.id === id));

export class GridEditor extends Element {
  static properties = { board: { attribute: false }, widgets: { attribute: false }, tab: { attribute: false } };

  /** @type {{configure: Action, askToDelete: Action} | undefined} */
  actions;
  /** @type {number | undefined} */
  #chosen;
  /** By tab, the layouts that are not saved yet. @type {Map<number, Box[]>} */
  #unsaved = new Map();
  /** The layout as it would be after a drop, and how far from its place there the widget is held. @type {{boxes: Box[], offset: string} | undefined} */
  #dragged;
  #announcement = "";
  #hadFocus = false;

  constructor() {
    super();
    this.board = /** @type {Board} */ (/** @type {unknown} */ (undefined));
    /** @type {Widget[]} */
    this.widgets = [];
    this.tab = 0;
  }

  /** Chooses a widget that has just been added, and brings it into view. @param {number} id */
  async reveal(id) {
    this.widgets = this.board.model.widgets;
    await this.updateComplete;
    this.#handleOf(id)?.focus();
  }

  get #boxes() {
    return this.#unsaved.get(this.tab) ?? boxesOn(this.board.model.widgets, this.tab);
  }

  render() {
    const widgets = new Map(this.widgets.map((widget) => [widget.id, widget]));
    const resting = this.#boxes.filter(({ id }) => widgets.has(id));
    const shown = this.#dragged?.boxes ?? resting;
    const chosen = resting.some(({ id }) => id === this.#chosen) ? widgets.get(Number(this.#chosen)) : undefined;
    const rows = Math.max(4, ...[...resting, ...shown].map(({ y, height }) => y + height + 1));
    return html`<p id="grid-help" class="muted small">
        <span class="by-touch">Tap a widget, then drag it or its corner.</span>
        <span class="by-mouse">Drag a widget or its corner. Arrow keys move it, and with Shift they resize it.</span>
      </p>
      <div class="cells" aria-busy=${this.#unsaved.size > 0} .style=${`--columns: ${COLUMNS}; --rows: ${rows}`}>
        ${repeat(
          resting,
          ({ id }) => id,
          (box) => this.#cell(/** @type {Widget} */ (widgets.get(box.id)), boxOf(shown, box.id) ?? box),
        )}
      </div>
      ${chosen && !this.#dragged ? this.#bar(chosen) : nothing}
      <div class="visually-hidden" aria-live="polite">${this.#announcement}</div>`;
  }

  /** An element that moves in the document loses the focus. */
  willUpdate() {
    this.#hadFocus = !!document.activeElement?.matches("grid-editor .handle");
  }

  updated() {
    if (this.#hadFocus && !this.#dragged) this.#handleOf(this.#chosen)?.focus();
  }

  /** @param {Widget} widget @param {Box} box */
  #cell(widget, box) {
    const chosen = widget.id === this.#chosen;
    const held = chosen && this.#dragged;
    return html`<div class="cell ${chosen ? "chosen" : ""} ${held ? "held" : ""}" data-widget=${box.id} .style=${areaOf(box)}>
      <div class="lift" .style=${held ? `translate: ${held.offset}` : ""}>
        <widget-view inert .widget=${widget} .board=${this.board}></widget-view>
        <button
          class="handle"
          aria-label="${titleOf(widget)}, ${describe(box)}"
          aria-describedby="grid-help"
          @focus=${() => this.#choose(widget)}
          @click=${(/** @type {MouseEvent} */ { detail }) => (detail === 0 ? this.actions?.configure(this.board, widget) : this.#choose(widget))}
          @dblclick=${() => this.actions?.configure(this.board, widget)}
          @keydown=${(/** @type {KeyboardEvent} */ event) => this.#press(event, widget)}
          @pointerdown=${(/** @type {PointerEvent} */ event) => this.#grab(event, widget, false)}
        ></button>
        <span class="corner" @pointerdown=${(/** @type {PointerEvent} */ event) => this.#grab(event, widget, true)}></span>
      </div>
    </div>`;
  }

  /** @param {Widget} widget */
  #bar(widget) {
    const { board, actions, tab } = this;
    return html`<div class="card chosen-bar" role="group" aria-label="The chosen widget">
      <strong class="grow truncate">${titleOf(widget)}</strong>
      <button class="button quiet" @click=${() => actions?.configure(board, widget)}>${icon("settings")}Settings</button>
      ${tabsOf(this.widgets).length > 1
        ? html`<button class="icon-button" aria-label="Move to a tab" title="Move to a tab" @click=${() => moveToTab(board, widget, tab)}>${icon("next")}</button>`
        : nothing}
      <button class="icon-button" aria-label="Delete" title="Delete" @click=${() => actions?.askToDelete(board, widget)}>${icon("trash")}</button>
    </div>`;
  }

  /** @param {number | undefined} id @returns {HTMLElement | null} */
  #handleOf(id) {
    return this.querySelector(`[data-widget="${id}"] .handle`);
  }

  /** @param {Widget} widget */
  #choose({ id }) {
    if (this.#chosen === id) return;
    this.#chosen = id;
    this.requestUpdate();
  }

  /** @param {KeyboardEvent} event @param {Widget} widget */
  #press(event, widget) {
    if (event.key === "Delete" || event.key === "Backspace") return void this.actions?.askToDelete(this.board, widget);
    if (!Object.hasOwn(ARROWS, event.key) || event.altKey || this.#dragged) return;
    event.preventDefault();
    const [dx, dy] = ARROWS[event.key];
    const boxes = this.#boxes;
    const from = describe(boxOf(boxes, widget.id));
    // It may take more than one row to get past a tall neighbour.
    for (let steps = 1; steps <= TALLEST; steps++) {
      const next = changed(boxes, widget, dx * steps, dy * steps, event.shiftKey);
      if (describe(boxOf(next, widget.id)) !== from) return this.#apply(widget, boxes, next);
    }
    this.#announce(`${titleOf(widget)} can go no further.`);
  }

  /** @param {PointerEvent} event @param {Widget} widget @param {boolean} resize */
  async #grab(event, widget, resize) {
    if (event.button !== 0 || !event.isPrimary || (event.pointerType !== "mouse" && this.#chosen !== widget.id)) return;
    this.#choose(widget);
    const boxes = this.#boxes;
    const from = boxOf(boxes, widget.id);
    const grid = getComputedStyle(/** @type {HTMLElement} */ (this.querySelector(".cells")));
    const [column, row] = [grid.gridTemplateColumns, grid.gridTemplateRows].map((tracks) => parseFloat(tracks) + parseFloat(grid.rowGap));
    const dropped = await drag(event, (dx, dy) => {
      const next = changed(boxes, widget, Math.round(dx / column), Math.round(dy / row), resize);
      const to = boxOf(next, widget.id);
      this.#dragged = { boxes: next, offset: resize ? "none" : `${dx - (to.x - from.x) * column}px ${dy - (to.y - from.y) * row}px` };
      this.requestUpdate();
    });
    const last = this.#dragged;
    this.#dragged = undefined;
    if (dropped && last) this.#apply(widget, boxes, last.boxes);
    if (last) this.requestUpdate();
  }

  /** @param {Widget} widget @param {Box[]} before @param {Box[]} after */
  #apply(widget, before, after) {
    const saving = this.#unsaved.has(this.tab);
    this.#unsaved.set(this.tab, after);
    this.#announce(`${titleOf(widget)}: ${describe(boxOf(after, widget.id))}.`);
    if (!saving) this.#save(this.tab, before);
  }

  /** What changes during a save goes with the next one. @param {number} tab @param {Box[]} stored */
  async #save(tab, stored) {
    await attempt(async () => {
      for (let wanted; (wanted = this.#unsaved.get(tab) ?? stored) !== stored; stored = wanted) {
        await moveWidgets(this.board, tab, stored, wanted);
      }
    });
    this.#unsaved.delete(tab);
    this.requestUpdate();
  }

  /** @param {string} text */
  #announce(text) {
    this.#announcement = text;
    this.requestUpdate();
  }
}

/** The layout with a widget moved, or resized, by so many cells. @param {Box[]} boxes @param {Widget} widget @param {number} dx @param {number} dy @param {boolean} resize */
function changed(boxes, widget, dx, dy, resize) {
  const box = boxOf(boxes, widget.id);
  const { least } = kindOf(widget.type);
  if (!resize) return arrange(boxes, { ...box, x: box.x + dx, y: box.y + dy });
  // An imported widget may be smaller than its least size already.
  const width = clamp(box.width + dx, Math.min(least.width, box.width), COLUMNS - box.x);
  const height = clamp(box.height + dy, Math.min(least.height, box.height), Math.max(TALLEST, box.height));
  return arrange(boxes, { ...box, width, height });
}

customElements.define("grid-editor", GridEditor);
