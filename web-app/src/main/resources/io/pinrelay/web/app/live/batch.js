// Runs what has gathered once per animation frame. It all happens in one task, so each element draws once.

/** A hidden tab has no frames. */
const WITHOUT_FRAMES_MS = 250;

/** @type {Set<() => void>} */
let due = new Set();
let frame = 0;
let timer = 0;

/** A function that is due already is not added again. @param {() => void} work */
export function nextFrame(work) {
  if (due.size === 0) {
    frame = requestAnimationFrame(run);
    timer = setTimeout(run, WITHOUT_FRAMES_MS);
  }
  due.add(work);
}

function run() {
  cancelAnimationFrame(frame);
  clearTimeout(timer);
  const batch = due;
  due = new Set();
  for (const work of batch) {
    try {
      work();
    } catch (error) {
      reportError(error); // One widget's fault must not cost the others their values.
    }
  }
}
