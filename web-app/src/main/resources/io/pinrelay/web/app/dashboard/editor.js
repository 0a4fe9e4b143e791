// The dashboard page while it is being edited: the grid, the widgets to add, and what can be done to one.
import { html } from "lit";
import { changeWidget, deleteWidget } from "../live/edits.js";
import { BACKSTAGE } from "../live/layout.js";
import { confirm, openDialog } from "../ui/dialog.js";
import { useStyles } from "../ui/element.js";
import { icon } from "../ui/icon.js";
import { attempt } from "../ui/toast.js";
import { kinds, newWidget } from "../widgets/catalog.js";
import { editWidget } from "../widgets/settings.js";
import { titleOf } from "./grid-editor.js";
import { tabActions } from "./tabs.js";

await useStyles(import.meta.url, "editor.css");

/** @typedef {import("./board-page.js").BoardPage} Page */
/** @typedef {import("../live/board.js").Board} Board */
/** @typedef {import("../live/model.js").Widget} Widget */
/** @typedef {import("../widgets/catalog.js").Kind} Kind */

/** @param {Page} page */
export const view = (page) =>
  html`<div class="editor">
    <div class="stack">
      <div class="editor-tools">
        <button class="button" @click=${() => pickWidget(page)}>${icon("add")}Add a widget</button>
        ${page.tabBar()} ${tabActions(page)}
      </div>
      <grid-editor
        .board=${page.board}
        .widgets=${page.board.model.widgets}
        .tab=${page.tab}
        .actions=${{ configure, askToDelete }}
      ></grid-editor>
    </div>
    <section class="card stack palette" aria-label="Widgets to add">
      <h2>Add a widget</h2>
      ${kindList((kind) => add(page, kind))}
    </section>
  </div>`;

/** @param {(kind: Kind) => void} pick */
function kindList(pick) {
  const offered = kinds.filter(({ type }) => type !== "TABS");
  const choice = (/** @type {Kind} */ kind) => html`<button class="button" @click=${() => pick(kind)}>${kind.icon}${kind.title}</button>`;
  return [...new Set(offered.map(({ group }) => group))].map(
    (name) =>
      html`<div class="kinds">
        <h3 class="muted small">${name}</h3>
        ${offered.filter(({ group }) => group === name).map(choice)}
      </div>`,
  );
}

/** @param {Page} page */
export async function pickWidget(page) {
  /** @type {Kind | undefined} */
  const kind = await openDialog({ title: "Add a widget", wide: true }, kindList);
  if (kind) await add(page, kind);
}

/** @param {Page} page @param {Kind} kind */
async function add(page, kind) {
  const { board, tab } = page;
  /** @type {Widget | undefined} */
  let added;
  await editWidget(newWidget(kind, board.model), board, async (widget) => (added = await board.addWidget({ ...widget, tabId: tab })));
  if (added) /** @type {import("./grid-editor.js").GridEditor | null} */ (page.querySelector("grid-editor"))?.reveal(added.id);
}

/** @param {Board} board @param {Widget} widget */
const configure = (board, widget) => editWidget(widget, board, (changed) => changeWidget(board, widget, changed));

/** @param {Board} board @param {Widget} widget */
export async function askToDelete(board, widget) {
  const text = Object.hasOwn(BACKSTAGE, widget.type)
    ? "The rules and settings that it holds go with it."
    : "Its pin forgets its value, unless another widget uses it. History is kept.";
  if (await confirm({ title: `Delete ${titleOf(widget)}?`, text, action: "Delete" })) await attempt(() => deleteWidget(board, widget.id));
}
