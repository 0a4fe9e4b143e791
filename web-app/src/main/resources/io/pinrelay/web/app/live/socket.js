// A logged-in connection to /dashws that keeps itself up. It sends "up", "down", "refused" (the login is no good) and,
// to those in `listeners`, every frame that answers no request. Nothing that is asked of it outlives a connection.
import { ApiError } from "../api/client.js";
import { Command, Status, SYNC_ID, decode, encode, fieldsOf } from "./frames.js";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 8000;
const PING_MS = 10_000;

/** How long the server may be silent while it owes an answer. */
const PATIENCE_MS = 8000;

/** The same just after a sleep, which few connections survive. */
const PATIENCE_AWAKE_MS = 2000;

/** @typedef {import("./frames.js").Frame} Frame */
/** @typedef {{resolve: (frame: Frame) => void, reject: (error: Error) => void}} Request */

const lost = () => new ApiError(0, "the server cannot be reached");

export class Socket extends EventTarget {
  up = false;
  /** The frames a second that the server allows. It says so at the login. */
  rate = 100;
  /** @type {Set<(frame: Frame) => void>} */
  listeners = new Set();

  /** @type {WebSocket | undefined} */
  #wire;
  /** @type {Map<number, Request>} */
  #requests = new Map();
  #login;
  #lastId = 0;
  #failures = 0;
  /** Of the next try, the next ping or giving up, whichever is due. */
  #timer = 0;
  #life = new AbortController();

  /** @param {number} command @param {string[]} fields of the login */
  constructor(command, fields) {
    super();
    this.#login = { command, fields };
    const whileOpen = { signal: this.#life.signal };
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake(), whileOpen);
    addEventListener("online", () => this.#wake(), whileOpen);
    addEventListener("offline", () => this.#wake(), whileOpen);
    this.#connect();
  }

  /** Gives the answer, whatever its status. @param {number} command @param {Array<string | number>} fields */
  request(command, fields = []) {
    return this.up ? this.#ask(command, fields) : Promise.reject(lost());
  }

  /**
   * For a command that is answered only if it fails. Answers come in order, so a ping's tells that none is to come.
   * @param {number} command @param {Array<string | number>} fields
   */
  async tell(command, fields) {
    const answer = this.request(command, fields);
    const id = this.#lastId;
    const { status } = await Promise.race([answer, this.request(Command.PING)]);
    this.#requests.delete(id);
    if (this.#requests.size === 0) this.#watch();
    return status;
  }

  close() {
    this.#life.abort();
    this.#drop();
  }

  #connect() {
    const wire = new WebSocket(`${location.origin.replace("http", "ws")}/dashws`);
    wire.binaryType = "arraybuffer";
    wire.onopen = () => this.#logIn().catch(() => {}); // The connection was lost, and the next is on its way.
    wire.onmessage = ({ data }) => this.#receive(decode(data));
    wire.onclose = () => this.#drop();
    this.#wire = wire;
    this.#after(PATIENCE_MS, () => this.#drop());
  }

  async #logIn() {
    const { status } = await this.#ask(this.#login.command, this.#login.fields);
    if (status !== Status.OK) {
      this.#drop();
      if (status === Status.WRONG_PASSWORD || status === Status.NOT_ALLOWED) this.dispatchEvent(new Event("refused"));
      return;
    }
    this.up = true;
    this.#failures = 0;
    this.dispatchEvent(new Event("up"));
  }

  /** @param {number} command @param {Array<string | number>} fields @returns {Promise<Frame>} */
  #ask(command, fields) {
    // Other apps see a write under its id, and must not take it for a stored value.
    const id = (this.#lastId = this.#lastId > SYNC_ID && this.#lastId < 0xffff ? this.#lastId + 1 : SYNC_ID + 1);
    this.#wire?.send(encode(command, id, fields));
    return new Promise((resolve, reject) => {
      this.#requests.set(id, { resolve, reject });
      if (this.#requests.size === 1) this.#watch();
    });
  }

  /** @param {Frame} frame */
  #receive(frame) {
    const { command, id } = frame;
    // What others send comes under ids of their choosing, so the id alone does not make an answer.
    const answers = command === Command.RESPONSE || command === Command.LOAD || command === Command.HISTORY;
    const request = answers ? this.#requests.get(id) : undefined;
    if (request) {
      this.#requests.delete(id);
      request.resolve(frame);
      this.#watch();
    } else if (command === Command.INTERNAL) {
      this.rate = Number(fieldsOf(frame)[1]);
    } else if (!answers) {
      this.listeners.forEach((listener) => listener(frame));
    }
  }

  #watch() {
    if (!this.#wire) return;
    if (this.#requests.size > 0) this.#after(PATIENCE_MS, () => this.#drop());
    else this.#after(PING_MS, () => this.#ping());
  }

  #ping() {
    this.request(Command.PING).catch(() => {}); // Its silence is noticed by #watch.
  }

  #wake() {
    this.#failures = 0;
    if (!this.#wire) return this.#connect();
    if (!this.up) return;
    this.#ping();
    this.#after(PATIENCE_AWAKE_MS, () => this.#drop());
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#wire) Object.assign(this.#wire, { onopen: null, onmessage: null, onclose: null }).close();
    this.#wire = undefined;
    this.up = false;
    this.#requests.forEach(({ reject }) => reject(lost()));
    this.#requests.clear();
    if (this.#life.signal.aborted) return;
    // At random, so that the browsers of a drained node do not all come at once.
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LAST_RETRY_MS);
    this.#after(wait * (0.5 + Math.random() / 2), () => this.#connect());
    this.dispatchEvent(new Event("down"));
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
