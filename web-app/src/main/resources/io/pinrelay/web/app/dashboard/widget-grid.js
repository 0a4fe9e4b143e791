// A tab's widgets. A layout is eight columns wide, as on a phone; where there is room, it is folded into panels.
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { COLUMNS, boxesOn, fold, isPile, spread } from "../live/layout.js";
import { pinOf, streamsOf } from "../live/model.js";
import { Element } from "../ui/element.js";
import { icon } from "../ui/icon.js";
import { kindOf } from "../widgets/catalog.js";
import "../widgets/view.js";

/** The least width of a panel, in pixels. */
const PANEL = 420;

/** @typedef {import("../live/board.js").Board} Board */
/** @typedef {import("../live/model.js").Widget} Widget */

/** @param {import("../live/layout.js").Box} box */
export const areaOf = ({ x, y, width, height }) => `grid-area: ${y + 1} / ${x + 1} / span ${height} / span ${width}`;

class WidgetGrid extends Element {
  static properties = { board: { attribute: false }, widgets: { attribute: false }, tab: { attribute: false }, room: { state: true } };

  #sizes = new ResizeObserver(([{ contentRect }]) => requestAnimationFrame(() => this.#measure(contentRect.width)));

  constructor() {
    super();
    this.board = /** @type {Board} */ (/** @type {unknown} */ (undefined));
    /** @type {Widget[]} */
    this.widgets = [];
    this.tab = 0;
    /** For how many panels. */
    this.room = 1;
  }

  connectedCallback() {
    super.connectedCallback();
    this.board.addEventListener("change", () => this.requestUpdate(), { signal: this.whileConnected });
    this.#measure(this.clientWidth);
    this.#sizes.observe(this);
  }

  disconnectedCallback() {
    this.#sizes.disconnect();
    super.disconnectedCallback();
  }

  /** @param {number} width */
  #measure(width) {
    this.room = Math.max(1, Math.floor(width / PANEL));
  }

  render() {
    const widgets = new Map(this.widgets.map((widget) => [widget.id, widget]));
    const widgetOf = (/** @type {number} */ id) => /** @type {Widget} */ (widgets.get(id));
    const stored = boxesOn(this.widgets, this.tab);
    const piled = isPile(stored);
    const { panels, boxes } = fold(piled ? spread(stored, (id) => kindOf(widgetOf(id).type).least) : stored, this.room);
    // A mark tells tiles apart. If all would have one, the line under the title says it once.
    const marking = boxes.some(({ id }) => this.#isReached(widgetOf(id)) === true);
    const cell = (/** @type {import("../live/layout.js").Box} */ box) => {
      const widget = widgetOf(box.id);
      return html`<div class="cell" data-widget=${box.id} .style=${areaOf(box)}>
        <widget-view .widget=${widget} .board=${this.board} .enlarged=${piled}></widget-view>
        ${marking && this.#isReached(widget) === false ? offlineMark() : nothing}
      </div>`;
    };
    return html`<div class="cells" .style=${`--columns: ${panels * COLUMNS}; --panels: ${panels}`}>${repeat(boxes, ({ id }) => id, cell)}</div>`;
  }

  /** Whether its device is online. Nothing if it has no pin, or if no values come anyway. @param {Widget} widget */
  #isReached(widget) {
    const { stale, model } = this.board;
    return !stale && model.isActive && streamsOf(widget).some(pinOf) ? this.board.isOnline(widget.deviceId ?? 0) : undefined;
  }
}

const offlineMark = () => html`<span class="offline-mark" role="img" aria-label="Offline" title="Its device is offline">${icon("offline")}</span>`;

customElements.define("widget-grid", WidgetGrid);
