// The dialog that edits a widget. It writes only the settings that were touched, so every other field stays as it was.
import { html, nothing } from "lit";
import { formDialog } from "../ui/dialog.js";
import { useStyles } from "../ui/element.js";
import { FieldError } from "../ui/form.js";
import { kindOf } from "./catalog.js";
import { formOf } from "./forms.js";

/** @typedef {import("./setting.js").Setting} Setting */

/**
 * Gives the changed widget, or nothing if the dialog was dismissed.
 * @template {Record<string, any>} W
 * @param {W} widget @param {import("../live/board.js").Board} board
 * @param {(changed: W) => unknown} [save] runs while the dialog is open, which shows its error and keeps what was typed
 * @returns {Promise<W | undefined>}
 */
export async function editWidget(widget, board, save) {
  if (widget.type === "ENHANCED_GRAPH") {
    const charts = await import("../charts/chart-settings.js");
    return charts.default(widget, board, /** @type {(changed: Record<string, any>) => unknown} */ (save));
  }
  await useStyles(import.meta.url, "settings.css");
  const rows = formOf(widget, board.model);
  const settings = rows.flat();
  /** @type {Map<Setting, any>} */
  const typed = new Map();
  const applies = (/** @type {Setting} */ setting, /** @type {W} */ draft) => setting.when?.(draft) ?? true;

  function edited() {
    const draft = structuredClone(widget);
    for (const setting of settings) {
      if (typed.has(setting) && applies(setting, draft)) setting.put(draft, typed.get(setting));
    }
    return draft;
  }

  async function submit() {
    const draft = edited();
    for (const setting of settings.filter((each) => applies(each, draft))) {
      const problem = setting.check?.(draft);
      if (problem) throw new FieldError(setting.name, problem);
    }
    await save?.(draft);
    return draft;
  }

  return formDialog({ title: kindOf(widget.type).title, action: "Save", submit }, (/** @type {() => void} */ redraw) => {
    const draft = edited();
    const draw = (/** @type {Setting} */ setting) => {
      const onInput = (/** @type {unknown} */ value) => {
        typed.set(setting, value);
        if (setting.steers) redraw();
      };
      const value = typed.has(setting) ? typed.get(setting) : setting.get(widget);
      return applies(setting, draft) ? setting.draw({ name: setting.name, value, onInput }, draft) : nothing;
    };
    return rows.map((row) => (Array.isArray(row) ? html`<div class="fields widget-settings">${row.map(draw)}</div>` : draw(row)));
  });
}
