// Dialogs, which are sheets on a phone. Each gives a promise of its result, or of undefined if it was dismissed.
//
//   if (await confirm({ title: "Delete Lamp?", text: "Its history goes with it.", action: "Delete" })) …
//   const saved = await formDialog({ title: "Rename", action: "Save", submit: ({ name }) => api(…) }, field({ … }));
//   const kind = await openDialog({ title: "Add a widget" }, (close) => html`<kind-list .onPick=${close}></kind-list>`);
import { html, render } from "lit";
import { session } from "../api/session.js";
import { form } from "./form.js";
import { icon } from "./icon.js";

/**
 * @template T
 * @param {{title: string, wide?: boolean}} options
 * @param {(close: (result?: T) => void, redraw: () => void) => unknown} content called again at each `redraw()`
 * @returns {Promise<T | undefined>}
 */
export function openDialog({ title, wide }, content) {
  const dialog = document.createElement("dialog");
  Object.assign(dialog, { className: wide ? "dialog wide" : "dialog", ariaLabel: title, tabIndex: -1 });
  return new Promise((resolve) => {
    const close = (/** @type {T | undefined} */ result) => {
      removeEventListener("hashchange", dismiss);
      session.removeEventListener("change", dismiss);
      dialog.close();
      dialog.remove();
      resolve(result);
    };
    const dismiss = () => close(undefined);
    const redraw = () =>
      render(
        html`<header>
            <h2 class="grow">${title}</h2>
            <button class="icon-button" aria-label="Close" @click=${dismiss}>${icon("close")}</button>
          </header>
          <div class="stack">${content(close, redraw)}</div>`,
        dialog,
      );
    addEventListener("hashchange", dismiss);
    session.addEventListener("change", dismiss);
    dialog.onclose = dismiss;
    // A stray tap beside a form must not throw away what was typed.
    dialog.onclick = (event) => {
      if (event.target === dialog && !dialog.querySelector("input, textarea, select")) dismiss();
    };
    redraw();
    document.body.append(dialog);
    dialog.showModal();
    if (!dialog.querySelector("[autofocus]")) dialog.focus();
  });
}

/**
 * Closes when `submit` succeeds, with what it gave, or true if it gave nothing.
 * @param {import("./form.js").FormOptions & {title: string, wide?: boolean}} options
 * @param {unknown | ((redraw: () => void) => unknown)} fields a function, if they depend on each other
 * @returns {Promise<any>}
 */
export const formDialog = (options, fields) =>
  openDialog(options, (close, redraw) =>
    form(
      { ...options, cancel: () => close(), submit: async (values) => close((await options.submit(values)) ?? true) },
      typeof fields === "function" ? fields(redraw) : fields,
    ),
  );

/**
 * Asks before something that cannot be undone.
 * @param {{title: string, text?: unknown, action: string, danger?: boolean}} question
 */
export const confirm = async ({ title, text, action, danger = true }) =>
  !!(await formDialog({ title, action, danger, submit: () => true }, text ? html`<p>${text}</p>` : ""));
