// Which part of its period a chart shows, and the fingers, wheels and keys that change it. A mouse's drag is uPlot's.
import { clamp } from "../live/layout.js";

/** @typedef {import("./intervals.js").Range} Range */

/** The closest view has this many intervals. */
const LEAST_STEPS = 5;

/** How each key changes the view's length, and by how much of it the view moves. @type {Record<string, [number, number]>} */
const KEYS = { "+": [0.5, 0], "=": [0.5, 0], "-": [2, 0], ArrowLeft: [1, -0.25], ArrowRight: [1, 0.25], 0: [Infinity, 0], Escape: [Infinity, 0] };

export class Zoom {
  /** Nothing while all is shown. @type {Range | undefined} */
  range;
  #feed;
  #changed;

  /** @param {import("./feed.js").Feed} feed @param {() => void} changed */
  constructor(feed, changed) {
    this.#feed = feed;
    this.#changed = changed;
  }

  get view() {
    return this.range ?? this.#feed.range;
  }

  reset() {
    this.range = undefined;
    this.#changed();
  }

  /** Shows so long a time from then on, or as near to that as the period allows. @param {number} start @param {number} wanted */
  show(start, wanted) {
    const whole = this.#feed.range;
    const length = Math.max(wanted, LEAST_STEPS * this.#feed.period.step);
    if (length >= whole.to - whole.from) return this.reset();
    const from = clamp(start, whole.from, whole.to - length);
    this.range = { from, to: from + length };
    this.#changed();
  }

  /** Scales the view about a point, and moves it. @param {number} factor @param {number} shift @param {number} about both as shares of the view */
  change(factor, shift, about) {
    const { from, to } = this.view;
    const length = Math.max((to - from) * factor, LEAST_STEPS * this.#feed.period.step);
    this.show(from + (to - from) * (about + shift) - length * about, length);
  }

  /** The first step in keeps the newest readings in view. @param {KeyboardEvent} event */
  press(event) {
    const move = KEYS[event.key];
    if (!move || event.ctrlKey || event.metaKey || event.altKey || (!this.range && move[0] >= 1)) return;
    event.preventDefault();
    this.change(...move, this.range ? 0.5 : 1);
  }

  /** @param {HTMLElement} area the plot inside its axes @param {(left: number) => void} point moves the cursor */
  listenTo(area, point) {
    const shareOf = (/** @type {{clientX: number}} */ { clientX }) => (clientX - area.getBoundingClientRect().left) / area.clientWidth;
    /** @type {Map<number, number>} */
    const fingers = new Map();

    area.addEventListener("dblclick", () => this.reset());
    // A plain wheel scrolls the page. A pinch on a touchpad comes with the control key.
    area.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.change(Math.exp(clamp(event.deltaY, -30, 30) / 100), 0, shareOf(event));
    });
    area.addEventListener("pointerdown", (event) => event.pointerType === "touch" && fingers.set(event.pointerId, shareOf(event)));
    const lift = (/** @type {PointerEvent} */ { pointerId }) => fingers.delete(pointerId) && point(-10);
    area.addEventListener("pointerup", lift);
    area.addEventListener("pointercancel", lift);
    area.addEventListener("pointermove", (event) => {
      const before = fingers.get(event.pointerId);
      if (before === undefined) return;
      const now = shareOf(event);
      const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
      fingers.set(event.pointerId, now);
      if (other !== undefined) this.change(clamp(Math.abs((before - other) / (now - other)) || 1, 0.5, 2), 0, other);
      else if (this.range) this.change(1, before - now, 0);
      else point(now * area.clientWidth);
    });
  }
}
