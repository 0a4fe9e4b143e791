// Follows a pointer from its press to its release, and scrolls the page while it is held near an edge.

/** A press that moves less than so many pixels is a click. */
const SLOP = 5;
const EDGE = 90;

/**
 * @param {PointerEvent} press
 * @param {(dx: number, dy: number) => void} move gets the way so far, in pixels of the page
 * @returns {Promise<boolean>} false if it never moved, or was broken off by Escape or by the browser
 */
export function drag(press, move) {
  const over = new AbortController();
  const whileHeld = { signal: over.signal };
  let { clientX, clientY } = press;
  let moving = false;

  const startY = clientY + scrollY;
  const follow = () => move(clientX - press.clientX, clientY + scrollY - startY);
  const scrollAtEdge = () => {
    if (over.signal.aborted) return;
    const push = Math.min(0, clientY - EDGE) + Math.max(0, clientY - innerHeight + EDGE);
    if (push) scrollBy(0, push / 6);
    requestAnimationFrame(scrollAtEdge);
  };
  const onMove = (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== press.pointerId) return;
    ({ clientX, clientY } = event);
    if (!moving && Math.hypot(clientX - press.clientX, clientY - press.clientY) < SLOP) return;
    if (!moving) requestAnimationFrame(scrollAtEdge);
    moving = true;
    follow();
  };

  return new Promise((resolve) => {
    const end = (/** @type {boolean} */ dropped) => {
      over.abort();
      resolve(dropped);
    };
    addEventListener("pointermove", onMove, whileHeld);
    addEventListener("scroll", () => moving && follow(), whileHeld);
    addEventListener("pointerup", ({ pointerId }) => pointerId === press.pointerId && end(moving), whileHeld);
    addEventListener("pointercancel", () => end(false), whileHeld);
    // A finger that rests before it moves must not call up the browser's menu, which would end the drag.
    addEventListener("contextmenu", (event) => event.preventDefault(), whileHeld);
    addEventListener("keydown", ({ key }) => key === "Escape" && end(false), whileHeld);
  });
}
