// A sentence that goes away by itself: toast("Saved"), or toastError(error).
// attempt(() => api(…), "Deleted") runs a button's work, shows how it went, and tells whether it went well.
import { messageOf } from "../api/client.js";

const SHOWN_AT_ONCE = 2;

const toasts = Object.assign(document.createElement("div"), { className: "toasts", popover: "manual", role: "status" });

/** @param {string} text @param {"" | "bad"} tone */
export function toast(text, tone = "") {
  const note = Object.assign(document.createElement("div"), { className: `toast ${tone}`, textContent: text });
  const others = [...toasts.children].filter((other) => other.textContent !== text);
  // Shown anew, it comes above a dialog that has opened since.
  document.body.append(toasts);
  toasts.showPopover();
  toasts.replaceChildren(...others.slice(1 - SHOWN_AT_ONCE), note);
  setTimeout(() => note.remove(), tone ? 7000 : 3500);
}

/** @param {unknown} error */
export const toastError = (error) => toast(messageOf(error), "bad");

/** @param {() => unknown} work @param {string} [done] */
export async function attempt(work, done) {
  try {
    await work();
    if (done) toast(done);
    return true;
  } catch (error) {
    toastError(error);
    return false;
  }
}
