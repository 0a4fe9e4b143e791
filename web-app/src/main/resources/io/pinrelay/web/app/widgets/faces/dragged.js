// The base of the controls that a finger moves: a slider has one axis, a joystick two and a colour three.
import { streamsOf } from "../../live/model.js";
import { numberOf, rangeOf } from "../reading.js";
import { Face } from "./face.js";

export class Dragged extends Face {
  eachCounts = false;
  /** Where the finger is, which no incoming value overrules. @type {number[] | undefined} */
  #held;
  #grabbed = false;
  /** What this drag has sent last. @type {number[]} */
  #sent = [];
  #pause = 0;

  /** Whether all axes share the first pin. */
  get merged() {
    return !(this.widget.splitMode ?? this.widget.split);
  }

  get streams() {
    return this.merged ? super.streams.slice(0, 1) : super.streams;
  }

  /** @param {number} axis */
  range(axis) {
    return rangeOf(streamsOf(this.widget)[axis] ?? {});
  }

  /** NaN if there is no value. @param {number} axis */
  position(axis) {
    return this.#held?.[axis] ?? numberOf(this.merged ? this.fields[axis] : this.values[axis]?.[0]);
  }

  /** Holds it where it is until the finger or key lifts. @param {PointerEvent | KeyboardEvent} down @param {number[]} position */
  grab(down, position) {
    [this.#held, this.#sent, this.#grabbed] = [position, position, true];
    this.untilLetGo(down, () => this.drop());
  }

  /** Without a grab, as from the keyboard, it is sent at once. @param {number[]} position */
  move(position) {
    this.#held = position;
    this.requestUpdate();
    if (!this.#grabbed) this.drop();
    else if (!this.widget.sendOnReleaseOn && !this.#pause) this.#pace();
  }

  drop() {
    this.#flush();
    clearTimeout(this.#pause);
    [this.#held, this.#grabbed, this.#sent, this.#pause] = [undefined, false, [], 0];
    this.requestUpdate();
  }

  #pace() {
    const { frequency } = this.widget;
    this.#pause = this.#flush() && frequency > 0 ? setTimeout(() => this.#pace(), frequency) : 0;
  }

  /** Tells whether there was anything new. */
  #flush() {
    const position = this.#held;
    if (!position || position.join() === this.#sent.join()) return false;
    this.#sent = position;
    if (this.merged) this.send(position);
    else position.forEach((value, axis) => this.streams[axis]?.pin >= 0 && this.send([value], axis));
    return true;
  }
}
