// One dashboard, live: its model, its values and its devices' presence, kept true across edits and lost connections.
//
//   const board = await openBoard(id);
//   const stop = board.watch(widget.deviceId, "V1", ([value], { replay }) => …);
//   if (!(await board.write(widget.deviceId, "V1", ["1"]))) …
//   board.close();
//
// It sends "change" when `model`, `stale`, `ended` or a device's presence changes, and "undelivered", with a sentence
// as its `detail`, when a write reaches no device. The model is never changed in place.
import { ApiError } from "../api/client.js";
import { nextFrame } from "./batch.js";
import { Command, RULE_IDS, Status, SYNC_ID, fieldsOf, inflate } from "./frames.js";
import { ownLine } from "./line.js";
import { modelOf, receiversOf } from "./model.js";
import { withProperty } from "./properties.js";
import { Values, wasCrossed } from "./values.js";

const RETRY_MS = 2000;

/** One import for all, since several may complete in any order, and widgets are to be added in theirs. @type {Promise<typeof import("./edits.js")> | undefined} */
let edits;

/** @typedef {import("./model.js").Model} Model */
/** @typedef {import("./model.js").Widget} Widget */
/** @typedef {import("./frames.js").Frame} Frame */
/** @typedef {{time: number, value: number}} Point */

/** Waits for as long as the server is away. Fails if there is no such dashboard. @param {number | string} id */
export async function openBoard(id) {
  const board = new Board(ownLine(), Number(id));
  while (board.stale && !board.ended) await new Promise((resume) => board.addEventListener("change", resume, { once: true }));
  if (!board.ended) return board;
  board.close();
  throw new ApiError(404, "no such dashboard");
}

export class Board extends EventTarget {
  /** @type {Model} */
  model = { id: -1, isActive: false, widgets: [], devices: [], tags: [] };
  loaded = false;
  /** Whether the connection is lost, so that what is shown may be old. A stopped dashboard gets no values either. */
  stale = true;
  /** Whether it has been deleted, or is not shared at the moment. */
  ended = false;
  guest;

  #line;
  #id;
  #values = new Values(this.model);
  /** @type {Set<number>} */
  #offline = new Set();
  /** What has come since the model was asked for, and may be newer than it. @type {Frame[] | undefined} */
  #meanwhile;
  #syncs = Promise.resolve();
  #syncIsQueued = false;
  #life = new AbortController();

  /** @param {import("./line.js").Line} line @param {number} [id] a guest learns it from the server */
  constructor(line, id) {
    super();
    this.#line = line;
    this.#id = id;
    this.guest = line.guest;
    const { socket } = line;
    const whileOpen = { signal: this.#life.signal };
    socket.listeners.add(this.#receive);
    socket.addEventListener("up", () => this.sync(), whileOpen);
    socket.addEventListener("down", () => this.#set({ stale: true }), whileOpen);
    socket.addEventListener("refused", () => this.#set({ ended: true }), whileOpen);
    if (socket.up) this.sync();
  }

  close() {
    if (this.#life.signal.aborted) return;
    this.#life.abort();
    this.#line.socket.listeners.delete(this.#receive);
    this.#line.release();
  }

  /** For a tag, whether any of its devices is. @param {number} target */
  isOnline(target) {
    return receiversOf(this.model, target).some((id) => !this.#offline.has(id) && this.model.devices.some((device) => device.id === id));
  }

  /**
   * Gives what is stored at once, and then each write, this board's own too. Returns the way to stop.
   * @param {number} target a device, a tag or a selector @param {string} pin @param {import("./values.js").Listener} listener
   */
  watch(target, pin, listener) {
    return this.#values.watch(target, pin, listener);
  }

  /** The same for every pin of every device. @param {import("./values.js").AllListener} listener */
  watchAll(listener) {
    return this.#values.watchAll(listener);
  }

  /**
   * Tells whether a device got it. Call it as often as a finger moves: the pace is kept here.
   * @param {number} target @param {string} pin @param {Array<string | number>} value
   * @param {boolean} eachCounts whether it is an event, such as a press, that no later write may take the place of
   */
  async write(target, pin, value, eachCounts = false) {
    const fields = value.map(String);
    const slots = this.#values.slotsOf(target, pin);
    if (this.stale || this.ended || !this.model.isActive) {
      this.#values.replay(slots);
      return this.#undelivered(this.stale ? "Not sent: there is no connection." : "Not sent: the dashboard is stopped.");
    }
    this.#values.write(target, pin, fields, { own: true });
    const address = [`${this.#id}-${target}`, `${pin[0].toLowerCase()}w`, pin.slice(1)];
    const key = eachCounts || slots.some(({ backlog }) => backlog) ? fields : address.join();
    slots.forEach((slot) => slot.unanswered++);
    const status = await this.#line.outbox.send([...address, ...fields], key);
    slots.forEach((slot) => slot.unanswered--);
    if (status === 0) return this.#undelivered("The connection was lost, so the device may not have got that.");
    if (slots.some(wasCrossed)) this.sync();
    const devices = this.model.devices.filter(({ id }) => receiversOf(this.model, target).includes(id));
    if (devices.length === 0) return this.#undelivered("Not sent: the widget has no device.");
    if (status === Status.DEVICE_OFFLINE) {
      return this.#undelivered(`Not delivered: ${devices.length > 1 ? "the devices are" : `${devices[0].name || "the device"} is`} offline.`);
    }
    if (status === Status.OK) return true;
    this.sync();
    return this.#undelivered("Not delivered: the server refused it.");
  }

  /** Tells whether it worked. @param {number} selector its widget's id @param {number} device */
  async select(selector, device) {
    const answer = await this.#line.socket.request(Command.WRITE, [this.model.id, "vu", selector, device]).catch(() => undefined);
    if (answer?.status !== Status.OK) return this.#undelivered("The device could not be chosen.");
    await this.sync();
    return true;
  }

  /**
   * The points of each of a chart's streams, oldest first. Page 0 is the newest.
   * @param {{id: number, dataStreams?: unknown[]}} chart @param {string} period such as LIVE or N_WEEK
   * @returns {Promise<Point[][]>}
   */
  async history({ id, dataStreams = [] }, period, page = 0) {
    const answer = await this.#line.socket.request(Command.HISTORY, [this.model.id, id, period, page]);
    if (answer.status === Status.NO_DATA) return dataStreams.map(() => []);
    if (answer.status !== Status.OK) throw new ApiError(503, "the history could not be read");
    return pointsOf(new DataView(await inflate(answer).arrayBuffer()));
  }

  /** Finds it an id and a free place, and gives it as stored. @param {Record<string, any>} widget */
  async addWidget(widget) {
    const { addWidget } = await (edits ??= import("./edits.js"));
    return addWidget(this, widget);
  }

  /** Reads the model and the values again. It completes when they are at least as new as this call, or cannot be had. */
  sync() {
    if (!this.#syncIsQueued) {
      this.#syncIsQueued = true;
      this.#syncs = this.#syncs.then(() => this.#load()).catch(() => this.#retry());
    }
    return this.#syncs;
  }

  async #load() {
    this.#syncIsQueued = false;
    if (this.#life.signal.aborted) return;
    const { socket } = this.#line;
    const meanwhile = (this.#meanwhile = /** @type {Frame[]} */ ([]));
    const answer = await socket.request(Command.LOAD, this.#id === undefined ? [] : [this.#id]);
    if (answer.status === Status.ILLEGAL || answer.status === Status.NOT_ALLOWED) {
      this.#meanwhile = undefined;
      return this.#set({ ended: true });
    }
    const json = await inflate(answer).json();
    this.#adopt(modelOf(this.#id === undefined ? json.dashBoards[0] : json, this.model), meanwhile);
    this.#values.beginSync();
    // The values follow the answer without an end mark, but before the answer to a ping.
    const [{ status }] = await Promise.all([socket.request(Command.SYNC, [this.model.id]), socket.request(Command.PING)]);
    if (status !== Status.OK) return this.#retry();
    this.#values.endSync();
    this.#set({ loaded: true, stale: !socket.up, ended: false });
  }

  /** @param {Model} model @param {Frame[]} meanwhile */
  #adopt(model, meanwhile) {
    this.#meanwhile = undefined;
    this.#id = model.id;
    this.#offline = new Set(model.devices.filter(({ status }) => status === "OFFLINE").map(({ id }) => id));
    this.#set({ model });
    this.#values.rewire(model);
    this.#values.keepBacklogs();
    meanwhile.forEach(this.#receive);
  }

  #retry() {
    this.#meanwhile = undefined;
    this.#set({ stale: true });
    if (this.#line.socket.up) setTimeout(() => this.sync(), RETRY_MS);
  }

  #receive = (/** @type {Frame} */ frame) => {
    if (this.#meanwhile) return void this.#meanwhile.push(frame);
    const [address, ...fields] = fieldsOf(frame);
    const [dashboard, target = 0] = address.split("-").map(Number);
    if (dashboard !== this.#id) return;
    switch (frame.command) {
      case Command.WRITE:
      case Command.SYNC:
        return this.#receiveValue(frame, target, fields);
      case Command.PROPERTY:
        return this.#set({ model: { ...this.model, widgets: withProperty(this.model, target, fields) } });
      case Command.DEVICE_CONNECTED:
        this.#offline.delete(target);
        return this.#set({});
      case Command.DEVICE_OFFLINE:
        this.#offline.add(target);
        return this.#set({});
      case Command.EDITED:
      case Command.DELETED:
      case Command.SHARE:
        this.sync();
    }
  };

  /** @param {Frame} frame @param {number} target @param {string[]} write */
  #receiveValue({ command, id }, target, [operation, number, ...fields]) {
    if (operation === "vu") return; // A selector's choice is an edit, of which there is news too.
    const pin = operation[0].toUpperCase() + Number(number);
    if (command === Command.SYNC && id === SYNC_ID) this.#values.restore(target, pin, fields, operation[1] === "m");
    else this.#values.write(target, pin, fields, { byRule: command === Command.WRITE && RULE_IDS.includes(id) });
  }

  /** @param {Partial<Pick<Board, "model" | "loaded" | "stale" | "ended">>} changes */
  #set(changes) {
    Object.assign(this, changes);
    nextFrame(this.#announce);
  }

  #announce = () => this.dispatchEvent(new Event("change"));

  /** @param {string} detail */
  #undelivered(detail) {
    this.dispatchEvent(new CustomEvent("undelivered", { detail }));
    return false;
  }
}

/** After the dashboard's id, each stream has a count and its points. @param {DataView} view */
function pointsOf(view) {
  const streams = [];
  for (let at = 4; at < view.byteLength; ) {
    const first = at + 4;
    const length = view.getInt32(at);
    const point = (/** @type {number} */ start) => ({ value: view.getFloat64(start), time: Number(view.getBigInt64(start + 8)) });
    streams.push(Array.from({ length }, (_, index) => point(first + 16 * index)));
    at = first + 16 * length;
  }
  return streams;
}
