// Paces a socket's writes. While they come too fast, a pin's newer value takes the place of the one that waits, so the
// last one always goes out. What waits when the connection is lost is dropped.
import { Command } from "./frames.js";

/** As fast as a hand needs, and slow enough for a small board. */
const WRITES_A_SECOND = 25;

/** So many may go at once: the three channels of a colour, a button's press and its release. */
const BURST = 6;

/** @typedef {{fields: string[], settle: (status: number | Promise<number>) => void}} Write */

export class Outbox {
  #socket;
  /** @type {Map<unknown, Write>} */
  #waiting = new Map();
  /** When the writes sent so far would have been due at the steady rate. */
  #due = 0;
  #timer = 0;

  /** @param {import("./socket.js").Socket} socket */
  constructor(socket) {
    this.#socket = socket;
    socket.addEventListener("down", () => {
      this.#waiting.forEach(({ settle }) => settle(0));
      this.#waiting.clear();
    });
  }

  /**
   * Gives the server's status, or 0 if none came.
   * @param {string[]} fields
   * @param {unknown} key writes with the same key replace each other
   */
  send(fields, key) {
    /** @type {Write["settle"]} */
    let settle = () => {};
    /** @type {Promise<number>} */
    const outcome = new Promise((resolve) => (settle = resolve));
    this.#waiting.get(key)?.settle(outcome);
    this.#waiting.set(key, { fields, settle });
    this.#flush();
    return outcome;
  }

  #flush() {
    clearTimeout(this.#timer);
    // The other half of the quota is for loading and history.
    const gap = 1000 / Math.min(WRITES_A_SECOND, this.#socket.rate / 2);
    for (const [key, { fields, settle }] of this.#waiting) {
      const now = performance.now();
      const early = this.#due - now - (BURST - 1) * gap;
      if (early > 0) {
        this.#timer = setTimeout(() => this.#flush(), early);
        return;
      }
      this.#due = Math.max(this.#due, now) + gap;
      this.#waiting.delete(key);
      settle(this.#socket.tell(Command.WRITE, fields).catch(() => 0));
    }
  }
}
