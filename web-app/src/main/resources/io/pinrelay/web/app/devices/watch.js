// One device, kept up to date for a page. The board tells at once of values and presence. The web API is asked too, for
// it knows what the board does not: the token, the times, and the values of a stopped dashboard.
import { api } from "../api/client.js";
import { openBoard } from "../live/board.js";
import { Load } from "../ui/load.js";
import { isOnline, pathOf } from "./device.js";

const POLL_MS = 5000;

/** @typedef {import("./device.js").Device} Device */
/** @typedef {{pin: string, name?: string, fields?: string[]}} Pin */

export class DeviceWatch {
  /** @type {import("../live/board.js").Board | undefined} */
  board;
  /** @type {Load<Device>} */
  device;
  dashboard;
  id;
  path;
  #host;
  /** @type {Map<string, {fields?: string[], heard: number}>} */
  #values = new Map();

  /** @param {import("../ui/element.js").Element} host @param {string} dashboard @param {string} id */
  constructor(host, dashboard, id) {
    this.#host = host;
    this.dashboard = Number(dashboard);
    this.id = Number(id);
    this.path = pathOf(dashboard, id);
    this.device = new Load(host, () => this.#fetch(), { every: POLL_MS });
    host.addController(this);
  }

  async hostConnected() {
    const { whileConnected } = this.#host;
    const board = await openBoard(this.dashboard).catch(() => undefined); // The API says why.
    if (!board || whileConnected.aborted) return board?.close();
    this.board = board;
    board.addEventListener("change", () => this.#follow());
    board.watchAll((device, pin, fields, { replay }) => {
      if (device !== this.id || replay) return;
      this.#values.set(pin, { fields, heard: performance.now() });
      this.#host.requestUpdate();
    });
    this.#host.requestUpdate();
    this.device.refresh(); // For what came before the board was open.
  }

  hostDisconnected() {
    this.board?.close();
  }

  /** Those that have a value or a name, the virtual ones first. @returns {Pin[]} */
  get pins() {
    const names = this.device.value?.pinNames ?? {};
    const rank = (/** @type {string} */ pin) => "VDA".indexOf(pin[0]) * 256 + Number(pin.slice(1));
    return [...new Set([...this.#values.keys(), ...Object.keys(names)])]
      .sort((one, other) => rank(one) - rank(other))
      .map((pin) => ({ pin, name: names[pin], fields: this.#values.get(pin)?.fields }));
  }

  #follow() {
    const { value } = this.device;
    if (value && this.board?.isOnline(this.id) !== isOnline(value)) this.device.refresh();
    this.#host.requestUpdate();
  }

  async #fetch() {
    const asked = performance.now();
    const [device, pins] = await Promise.all([api("GET", this.path), api("GET", `${this.path}/pins`)]);
    for (const [pin, { heard }] of this.#values) {
      if (heard < asked) this.#values.delete(pin);
    }
    for (const { pin, value } of pins) {
      if (value !== null && !this.#values.has(pin)) this.#values.set(pin, { fields: [value].flat(), heard: asked });
    }
    return device;
  }
}
