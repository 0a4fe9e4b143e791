// Adding, renaming and removing tabs. They are kept in the dashboard's TABS widget, which it has while it has several.
import { html } from "lit";
import { edit, freeId, putOnTab } from "../live/edits.js";
import { COLUMNS, tabsOf, widgetsOn } from "../live/layout.js";
import { confirm, formDialog, openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icon.js";
import { menu } from "../ui/menu.js";
import { attempt } from "../ui/toast.js";
import { nameField } from "./name.js";

/** @typedef {import("./board-page.js").BoardPage} Page */
/** @typedef {import("../live/model.js").Model} Model */
/** @typedef {ReturnType<typeof tabsOf>[number]} Tab */

/** @param {Page} page */
export function tabActions(page) {
  const tab = tabsOf(page.board.model.widgets).find(({ id }) => id === page.tab);
  if (!tab) return html`<button class="button quiet" @click=${() => add(page)}>${icon("add")}Add a tab</button>`;
  return menu("Edit the tabs", [
    { label: "Add a tab", icon: "add", run: () => add(page) },
    { label: "Rename this tab", icon: "edit", run: () => rename(page, tab) },
    { label: "Remove this tab", icon: "trash", danger: true, run: () => remove(page, tab) },
  ]);
}

/** @param {Page} page */
function add(page) {
  const submit = async (/** @type {Record<string, string>} */ { name }) => {
    page.tab = await edit(page.board, (draft) => {
      const tabs = tabsOf(draft.widgets);
      if (tabs.length === 0) tabs.push({ id: 0, label: "Main" });
      // Widgets may still name a tab that is gone, and they belong on the first.
      const id = Math.max(...tabs.map((tab) => tab.id), ...draft.widgets.map(({ tabId = 0 }) => tabId)) + 1;
      setTabs(draft, [...tabs, { id, label: name.trim() }]);
      return id;
    });
  };
  return formDialog({ title: "Add a tab", action: "Add", submit }, nameField(""));
}

/** @param {Page} page @param {Tab} tab */
function rename({ board }, { id, label }) {
  const submit = (/** @type {Record<string, string>} */ { name }) =>
    edit(board, (draft) => setTabs(draft, tabsOf(draft.widgets).map((tab) => (tab.id === id ? { id, label: name.trim() } : tab))));
  return formDialog({ title: "Rename the tab", action: "Save", submit }, nameField(label));
}

/** @param {Page} page @param {Tab} tab */
async function remove({ board }, { id, label }) {
  if (!(await confirm({ title: `Remove ${label}?`, text: "Its widgets move to the first tab that is left.", action: "Remove" }))) return;
  await edit(board, (draft) => {
    const tabs = tabsOf(draft.widgets);
    const left = tabs.filter((tab) => tab.id !== id);
    if (left.length === tabs.length) return;
    if (left.length > 0) widgetsOn(draft.widgets, id).forEach((widget) => putOnTab(draft, widget, left[0].id));
    setTabs(draft, left);
  });
}

/** @param {import("../live/board.js").Board} board @param {import("../live/model.js").Widget} widget @param {number} from */
export async function moveToTab(board, widget, from) {
  const others = tabsOf(board.model.widgets).filter(({ id }) => id !== from);
  /** @type {Tab | undefined} */
  const tab = await openDialog({ title: "Move to a tab" }, (close) =>
    others.map((other) => html`<button class="button" @click=${() => close(other)}>${other.label}</button>`),
  );
  if (!tab) return;
  const move = (/** @type {Model} */ draft) => draft.widgets.filter(({ id }) => id === widget.id).forEach((own) => putOnTab(draft, own, tab.id));
  await attempt(() => edit(board, move), `Moved to ${tab.label}`);
}

/** @param {Model} draft @param {Tab[]} tabs */
function setTabs(draft, tabs) {
  const holder = draft.widgets.find(({ type }) => type === "TABS");
  if (tabs.length < 2) draft.widgets = draft.widgets.filter((widget) => widget !== holder);
  else if (holder) holder.tabs = tabs;
  else draft.widgets.push({ type: "TABS", id: freeId(draft, "TABS"), x: 0, y: 0, width: COLUMNS, height: 1, tabs });
}
