// The base of what a tile shows: it follows the widget's pins, and writes to them.
import { pinOf, streamsOf } from "../../live/model.js";
import { Element } from "../../ui/element.js";
import { kindOf } from "../catalog.js";
import { numberOf } from "../reading.js";

/** @typedef {Event & {target: HTMLInputElement}} FieldEvent */

export class Face extends Element {
  static properties = { widget: { attribute: false }, board: { attribute: false } };

  /** The last fields of each stream. @type {string[][]} */
  values = [];
  /** Whether each of its writes must reach the device, and not just the last. */
  eachCounts = true;
  #wiring = "";
  #undelivered = false;
  /** @type {Array<() => void>} */
  #stops = [];

  constructor() {
    super();
    this.widget = /** @type {import("../../live/model.js").Widget} */ ({});
    this.board = /** @type {import("../../live/board.js").Board} */ ({});
  }

  /** For those who cannot see the label. @returns {string} */
  get name() {
    return this.widget.label || kindOf(this.widget.type).title;
  }

  get vertical() {
    return this.widget.type.startsWith("VERTICAL_");
  }

  /** Those that have a pin of their own. */
  get streams() {
    return streamsOf(this.widget);
  }

  get fields() {
    return this.values[0] ?? [];
  }

  get number() {
    return numberOf(this.fields[0]);
  }

  /** Forgets the values, because the pins have changed. */
  reset() {
    this.values = [];
  }

  /** For a face to which each write counts, and not just the last. @type {(fields: string[], own: boolean) => void} */
  receive() {}

  /** Tells whether a device got it, and so does the tile. @param {Array<string | number>} fields */
  async send(fields, index = 0) {
    const pin = pinOf(this.streams[index] ?? {});
    // The board's echo comes a frame later, and the control must not jump back until then.
    this.values[index] = fields.map(String);
    this.requestUpdate();
    return this.report(!!pin && (await this.board.write(this.widget.deviceId ?? 0, pin, fields, this.eachCounts)));
  }

  /** For the release of a control: a motor must not run on because the connection broke under the finger. @param {() => void} repeat */
  async onceReconnected(repeat) {
    const { board, whileConnected: signal } = this;
    while (board.stale) await new Promise((resume) => board.addEventListener("change", resume, { once: true, signal }));
    repeat();
  }

  /** @param {boolean} delivered */
  report(delivered) {
    this.#undelivered = !delivered;
    this.dispatchEvent(new CustomEvent("delivery", { detail: delivered, bubbles: true }));
    return delivered;
  }

  /**
   * Calls `letGo` once: when the finger or key that went down lifts, or when we would no longer hear of that.
   * @param {PointerEvent | KeyboardEvent} down @param {() => void} letGo
   */
  untilLetGo(down, letGo) {
    const hold = new AbortController();
    const options = { signal: hold.signal };
    const end = () => {
      hold.abort();
      letGo();
    };
    if (down instanceof PointerEvent) {
      // Other fingers may be on other controls.
      const lifted = (/** @type {PointerEvent} */ { pointerId }) => pointerId === down.pointerId && end();
      addEventListener("pointerup", lifted, options);
      addEventListener("pointercancel", lifted, options);
    } else {
      addEventListener("keyup", ({ code }) => code === down.code && end(), options);
      this.addEventListener("focusout", end, options);
    }
    // Leaving for another page of the app closes the board, so this comes before the router hears of it.
    addEventListener("hashchange", end, { ...options, capture: true });
    addEventListener("blur", end, options);
    addEventListener("pagehide", end, options);
    document.addEventListener("visibilitychange", end, options);
    this.whileConnected.addEventListener("abort", end, options);
  }

  connectedCallback() {
    super.connectedCallback();
    this.requestUpdate();
  }

  disconnectedCallback() {
    this.#unwire();
    super.disconnectedCallback();
  }

  /** @param {Map<string, unknown>} changed */
  willUpdate(changed) {
    if (changed.has("board")) this.#unwire();
    if (this.isConnected && (changed.has("widget") || !this.#wiring)) this.#wire();
  }

  #wire() {
    const { deviceId = 0, advancedMode } = this.widget;
    const pins = this.streams.map(pinOf);
    const wiring = [deviceId, advancedMode, ...pins].join();
    if (wiring === this.#wiring) return;
    this.#unwire();
    this.#wiring = wiring;
    this.reset();
    pins.forEach((pin, index) => {
      if (pin) this.#stops.push(this.board.watch(deviceId, pin, (fields, occasion) => this.#hear(fields, index, occasion)));
    });
  }

  #unwire() {
    this.#stops.splice(0).forEach((stop) => stop());
    this.#wiring = "";
  }

  /** @param {string[]} fields @param {number} index @param {import("../../live/values.js").Occasion} occasion */
  #hear(fields, index, { own, replay }) {
    // A newer value has taken the place of the one that was lost.
    if (this.#undelivered && !own && !replay) this.report(true);
    this.values[index] = fields;
    // A pin without a value, as a selector's next device may have, leaves nothing of the last one's on a screen.
    this.receive(replay && fields.join() === "" ? ["clr"] : fields, own);
    this.requestUpdate();
  }
}
