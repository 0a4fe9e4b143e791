// The values of a dashboard's pins, and who watches them. Watchers hear of each write, at the next animation frame.
import { Lines, Rows, keepsBacklog } from "./backlog.js";
import { nextFrame } from "./batch.js";
import { pinOf, sourcesOf, streamsOf } from "./model.js";

/**
 * @typedef {object} Occasion
 * @property {boolean} replay whether this is what was stored, and no new write. A pin that has lost its value gives [""]
 * @property {boolean} own whether this board wrote it
 * @property {boolean} byRule whether a rule or a timer wrote it, which makes no reading
 * @property {number} time when it came
 */
/** @typedef {(fields: string[], occasion: Occasion) => void} Listener */
/** @typedef {(device: number, pin: string, fields: string[], occasion: Occasion) => void} AllListener */
/** @typedef {{target: number, pin: string, listener: Listener, sources: number[], stopped: boolean}} Watcher */

/**
 * @typedef {object} Slot
 * @property {number} source a device or a tag
 * @property {string} pin
 * @property {string[]} [fields]
 * @property {import("./backlog.js").Backlog} [backlog]
 * @property {boolean} confirmed whether it has been heard of since the last sync began
 * @property {string[]} [own] what this board wrote last
 * @property {number} unanswered own writes that are on their way, and so newer than what a sync tells
 */

const NONE = [""];

/** Whether another's write came while this board's was on its way, so that only the server knows which stands. @param {Slot} slot */
export const wasCrossed = ({ unanswered, backlog, fields, own }) => unanswered === 0 && !backlog && !same(fields, own);

export class Values {
  #model;
  /** @type {Map<string, Slot>} */
  #slots = new Map();
  /** By pin. @type {Map<string, Set<Watcher>>} */
  #watchers = new Map();
  /** @type {Set<AllListener>} */
  #allWatchers = new Set();

  /** @param {import("./model.js").Model} model */
  constructor(model) {
    this.#model = model;
  }

  /** @param {number} target @param {string} pin @param {Listener} listener */
  watch(target, pin, listener) {
    const watcher = { target, pin, listener, sources: sourcesOf(this.#model, target), stopped: false };
    const others = this.#watchers.get(pin) ?? new Set();
    this.#watchers.set(pin, others.add(watcher));
    for (const fields of this.#stored(watcher) ?? []) listener(fields, occasion({ replay: true }));
    return () => {
      watcher.stopped = true;
      others.delete(watcher);
    };
  }

  /** @param {AllListener} listener */
  watchAll(listener) {
    this.#allWatchers.add(listener);
    for (const { source, pin, fields } of this.#slots.values()) {
      if (fields && this.#isDevice(source)) listener(source, pin, fields, occasion({ replay: true }));
    }
    return () => void this.#allWatchers.delete(listener);
  }

  /** @param {number} target @param {string} pin */
  slotsOf(target, pin) {
    return sourcesOf(this.#model, target).map((source) => this.#slot(source, pin));
  }

  /** Someone has written. @param {number} target @param {string} pin @param {string[]} fields @param {Partial<Occasion>} who */
  write(target, pin, fields, who) {
    const slots = this.slotsOf(target, pin);
    const news = occasion(who);
    for (const slot of slots) {
      this.#store(slot, fields, news);
      slot.backlog?.add(fields);
      if (news.own) slot.own = fields;
    }
    for (const watcher of this.#watchersOf(slots)) tell(watcher, fields, news);
  }

  /** A sync tells of a stored value. @param {number} source @param {string} pin @param {string[]} fields @param {boolean} lines whether each field is a line of a terminal */
  restore(source, pin, fields, lines) {
    const slot = this.#slot(source, pin);
    const { backlog } = slot;
    // An LCD's commands come one by one, without the "clr" that went before them.
    const isCommand = !lines && backlog instanceof Lines;
    const isFirst = !slot.confirmed;
    slot.confirmed = true;
    if (slot.unanswered > 0) return;
    if (isCommand && isFirst) backlog.add(["clr"]);
    const changed = lines && backlog instanceof Lines ? backlog.catchUp(fields) : isCommand || !same(slot.fields, fields);
    if (!changed) return;
    this.#store(slot, lines ? fields.slice(-1) : fields, occasion({ replay: true }));
    if (!lines) backlog?.add(fields);
    this.replay([slot]);
  }

  /** Tells the watchers of these slots again what is stored. @param {Slot[]} slots */
  replay(slots) {
    this.#watchersOf(slots).forEach((watcher) => this.#replayTo(watcher));
  }

  beginSync() {
    this.#slots.forEach((slot) => (slot.confirmed = false));
  }

  /** What the server has not mentioned is gone. */
  endSync() {
    for (const slot of this.#slots.values()) {
      if (slot.confirmed || !slot.fields || slot.unanswered > 0) continue;
      slot.fields = undefined;
      slot.backlog?.add(["clr"]);
      this.replay([slot]);
    }
  }

  /** Follows an edit. @param {import("./model.js").Model} model */
  rewire(model) {
    this.#model = model;
    for (const watcher of [...this.#watchers.values()].flatMap((watchers) => [...watchers])) {
      const sources = sourcesOf(model, watcher.target);
      if (same(sources, watcher.sources)) continue;
      watcher.sources = sources;
      this.#replayTo(watcher);
    }
  }

  /** Gives a backlog to each pin that needs one, and to no other. A table's comes with the model. */
  keepBacklogs() {
    const wanted = new Set();
    for (const widget of this.#model.widgets.filter(keepsBacklog)) {
      const pin = streamsOf(widget).map(pinOf).find(Boolean);
      for (const slot of pin ? this.slotsOf(widget.deviceId ?? 0, pin) : []) {
        wanted.add(slot);
        if (widget.type === "TABLE") this.#useBacklog(slot, new Rows(widget));
        else if (!(slot.backlog instanceof Lines)) Object.assign(slot, { backlog: new Lines(), fields: undefined });
      }
    }
    this.#slots.forEach((slot) => wanted.has(slot) || (slot.backlog = undefined));
  }

  /** @param {Slot} slot @param {Rows} rows */
  #useBacklog(slot, rows) {
    if (same(slot.backlog?.replay(), rows.replay())) return;
    slot.backlog = rows;
    this.replay([slot]);
  }

  /** @param {number} source @param {string} pin */
  #slot(source, pin) {
    const key = source + pin;
    const slot = this.#slots.get(key) ?? { source, pin, confirmed: false, unanswered: 0 };
    this.#slots.set(key, slot);
    return slot;
  }

  /** @param {Slot} slot @param {string[]} fields @param {Occasion} news */
  #store(slot, fields, news) {
    Object.assign(slot, { fields, confirmed: true });
    for (const listener of this.#allWatchers) {
      if (this.#isDevice(slot.source)) nextFrame(() => this.#allWatchers.has(listener) && listener(slot.source, slot.pin, fields, news));
    }
  }

  /** @param {number} source */
  #isDevice(source) {
    return this.#model.devices.some(({ id }) => id === source);
  }

  /** @param {Slot[]} slots of one pin */
  #watchersOf(slots) {
    const watchers = [...(this.#watchers.get(slots[0]?.pin) ?? [])];
    return watchers.filter(({ sources }) => slots.some(({ source }) => sources.includes(source)));
  }

  /** @param {Watcher} watcher @returns {string[][] | undefined} */
  #stored({ sources, pin }) {
    const slots = sources.map((source) => this.#slot(source, pin));
    const { fields, backlog } = slots.find((slot) => slot.fields) ?? slots[0] ?? {};
    return backlog?.replay() ?? (fields && [fields]);
  }

  /** @param {Watcher} watcher */
  #replayTo(watcher) {
    for (const fields of this.#stored(watcher) ?? [NONE]) tell(watcher, fields, occasion({ replay: true }));
  }
}

/** @param {Partial<Occasion>} given @returns {Occasion} */
const occasion = (given) => ({ replay: false, own: false, byRule: false, time: Date.now(), ...given });

/** @param {Watcher} watcher @param {string[]} fields @param {Occasion} news */
const tell = (watcher, fields, news) => nextFrame(() => watcher.stopped || watcher.listener(fields, news));

/** @param {unknown} one @param {unknown} other */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
