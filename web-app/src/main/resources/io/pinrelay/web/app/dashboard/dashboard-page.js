// One dashboard, for its owner. The editor and the share dialog are fetched when they are first wanted.
import { html, nothing } from "lit";
import { api } from "../api/client.js";
import { Board } from "../live/board.js";
import { BACKSTAGE, widgetsOn } from "../live/layout.js";
import { ownLine } from "../live/line.js";
import { recoverFromFailedImport } from "../shell/outage.js";
import { go, href } from "../shell/router.js";
import { confirm, formDialog } from "../ui/dialog.js";
import { icon } from "../ui/icon.js";
import { menu } from "../ui/menu.js";
import { emptyState, pageHeader } from "../ui/page.js";
import { attempt } from "../ui/toast.js";
import { BoardPage } from "./board-page.js";
import { nameField, nameOf } from "./name.js";

/** @type {Record<string, import("../ui/icon.js").IconName>} */
const BACKSTAGE_ICONS = { TIMER: "clock", RTC: "clock", NOTIFICATION: "bell", EMAIL: "mail", WEBHOOK: "link", BRIDGE: "device" };

export default class DashboardPage extends BoardPage {
  dashboard = "";
  /** Set while editing. @type {typeof import("./editor.js") | undefined} */
  #editor;

  connectedCallback() {
    super.connectedCallback();
    this.show(new Board(ownLine(), Number(this.dashboard)));
  }

  render() {
    const { model, loaded, ended } = this.board;
    if (ended) return missing();
    if (!loaded) return this.waiting();
    const editor = this.#editor;
    return html`<div class="page board-page ${editor ? "editing" : ""}">
      ${pageHeader({ title: nameOf(model), subtitle: editor ? "Editing" : this.state(), back: "/", actions: this.#actions() })}
      ${editor ? editor.view(this) : this.#content()} ${this.#backstage()} ${this.staleNotice()}
    </div>`;
  }

  #actions() {
    const { model } = this.board;
    if (this.#editor) return html`<button class="button primary" @click=${() => this.#setEditing(false)}>Done</button>`;
    return html`<button class="icon-button" aria-label="Edit" title="Edit" @click=${() => this.#setEditing(true)}>${icon("edit")}</button>
      ${menu("More", [
        { label: "Share", icon: "share", run: async () => (await import("../sharing/share-dialog.js").catch(recoverFromFailedImport))?.share(this.board) },
        { label: "Rename", icon: "edit", run: () => this.#rename() },
        { label: "Add a device", icon: "device", run: () => go(`/devices/new?dashboard=${model.id}`) },
        model.isActive && { label: "Stop", icon: "offline", run: () => this.#stop() },
        { label: "Delete", icon: "trash", danger: true, run: () => this.#delete() },
      ])}`;
  }

  #content() {
    const { model } = this.board;
    const stopped = html`<div class="notice warn">
      <span class="grow">This dashboard is stopped: its values stand still, and its rules rest.</span>
      <button class="button" @click=${() => attempt(() => this.#call("POST", "/start"))}>${icon("play")}Start</button>
    </div>`;
    return html`${model.isActive ? nothing : stopped} ${this.tabBar()}
    ${widgetsOn(model.widgets, this.tab).length > 0 ? this.grid() : this.#empty()}`;
  }

  #empty() {
    const { id, devices } = this.board.model;
    const addWidget = async () => {
      await this.#setEditing(true);
      await this.#editor?.pickWidget(this);
    };
    return emptyState({
      icon: "dashboard",
      title: "No widgets yet",
      text: "A widget shows or sets a pin of a device.",
      actions: html`${devices.length > 0 ? nothing : html`<a class="button primary" href=${href(`/devices/new?dashboard=${id}`)}>Add a device</a>`}
        <button class="button ${devices.length > 0 ? "primary" : ""}" @click=${addWidget}>Add a widget</button>`,
    });
  }

  #backstage() {
    const widgets = this.board.model.widgets.filter(({ type }) => Object.hasOwn(BACKSTAGE, type));
    if (widgets.length === 0) return nothing;
    const tile = (/** @type {import("../live/model.js").Widget} */ widget) => {
      const name = widget.label || BACKSTAGE[widget.type];
      const face = html`${icon(BACKSTAGE_ICONS[widget.type] ?? "rule")}<span class="truncate">${name}</span>`;
      const remove = () => this.#editor?.askToDelete(this.board, widget);
      return this.#editor
        ? html`<button class="button" aria-label="Delete ${name}" @click=${remove}>${face}${icon("close")}</button>`
        : html`<a class="button" href=${href("/rules")}>${face}</a>`;
    };
    return html`<section class="backstage">
      <h2 class="muted small">Rules and services</h2>
      <div class="cluster">${widgets.map(tile)}</div>
    </section>`;
  }

  /** @param {boolean} on */
  async #setEditing(on) {
    this.#editor = (on && (await import("./editor.js").catch(recoverFromFailedImport))) || undefined;
    this.requestUpdate();
    await this.updateComplete;
    /** @type {HTMLElement | null} */ (this.querySelector(".page-header button"))?.focus();
  }

  #rename() {
    const submit = (/** @type {Record<string, string>} */ { name }) => this.#call("PATCH", "", { name: name.trim() });
    return formDialog({ title: "Rename the dashboard", action: "Save", submit }, nameField(this.board.model.name ?? ""));
  }

  async #stop() {
    const text = "Its rules, timers and alerts rest until you start it again. Its devices stay connected, and their readings are still recorded.";
    if (await confirm({ title: `Stop ${nameOf(this.board.model)}?`, text, action: "Stop", danger: false })) await this.#call("POST", "/stop");
  }

  async #delete() {
    const text = "Its widgets, rules and devices go with it, and so does all their history. This cannot be undone.";
    if (!(await confirm({ title: `Delete ${nameOf(this.board.model)}?`, text, action: "Delete" }))) return;
    await api("DELETE", `/dashboards/${this.board.model.id}`);
    go("/", { replace: true });
  }

  /** @param {string} method @param {string} path @param {unknown} [body] */
  async #call(method, path, body) {
    await api(method, `/dashboards/${this.board.model.id}${path}`, body);
    await this.board.sync();
  }
}

const missing = () =>
  html`<div class="page">
    ${pageHeader({ title: "Dashboard", back: "/" })}
    ${emptyState({
      icon: "search",
      title: "There is no such dashboard",
      text: "It may have been deleted.",
      actions: html`<a class="button primary" href=${href("/")}>Go to your dashboards</a>`,
    })}
  </div>`;

customElements.define("dashboard-page", DashboardPage);
