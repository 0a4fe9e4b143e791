// What the owner's page and a guest's have in common: a board that is open while the page is, its tabs and its state.
import { html, nothing } from "lit";
import { server } from "../api/client.js";
import { tabsOf } from "../live/layout.js";
import { href, query } from "../shell/router.js";
import { Element, useStyles } from "../ui/element.js";
import { notice, spinner } from "../ui/page.js";
import { toast } from "../ui/toast.js";
import "./widget-grid.js";

useStyles(import.meta.url, "dashboard.css");

/** @typedef {import("../live/board.js").Board} Board */

export class BoardPage extends Element {
  board = /** @type {Board} */ (/** @type {unknown} */ (undefined));
  #tab = Number(query().get("tab") ?? NaN);

  /** Call it when the page joins the document. @param {Board} board */
  show(board) {
    this.board = board;
    const whileShown = { signal: this.whileConnected };
    board.addEventListener("change", () => this.requestUpdate(), whileShown);
    board.addEventListener("undelivered", (event) => toast(/** @type {CustomEvent} */ (event).detail, "bad"), whileShown);
    server.addEventListener("change", () => this.requestUpdate(), whileShown);
    this.whileConnected.addEventListener("abort", () => board.close());
  }

  get tab() {
    const tabs = tabsOf(this.board.model.widgets);
    return (tabs.find(({ id }) => id === this.#tab) ?? tabs[0])?.id ?? 0;
  }

  /** It goes into the address, for a reload or a bookmark, but makes no new page. */
  set tab(id) {
    this.#tab = id;
    history.replaceState(null, "", `${location.hash.split("?")[0]}?tab=${id}`);
    this.requestUpdate();
  }

  tabBar() {
    const tabs = tabsOf(this.board.model.widgets);
    if (tabs.length === 0) return nothing;
    return html`<div class="segmented" role="group" aria-label="Tabs">
      ${tabs.map(({ id, label }) => html`<button aria-pressed=${id === this.tab} @click=${() => (this.tab = id)}>${label}</button>`)}
    </div>`;
  }

  grid() {
    const { model, stale } = this.board;
    return html`<widget-grid
      class=${stale || !model.isActive ? "stale" : ""}
      .board=${this.board}
      .widgets=${model.widgets}
      .tab=${this.tab}
    ></widget-grid>`;
  }

  /** It floats, so that no control moves from under a finger. The shell has its own word for a server that is away. */
  staleNotice() {
    return this.board.stale && server.reachable
      ? html`<div class="stale-notice">${notice("Reconnecting… These values may be old.", "warn")}</div>`
      : nothing;
  }

  waiting() {
    return html`${spinner()}<p class="muted still-connecting" role="status">Still trying to reach the server…</p>`;
  }

  /** For the line under the title. */
  state() {
    const { model, stale, guest } = this.board;
    const away = model.devices.filter(({ id }) => !this.board.isOnline(id));
    const state = (/** @type {string} */ tone, /** @type {unknown} */ text) => html`<span class="board-state ${tone}" role="status">${text}</span>`;
    if (stale) return state("warn", "Not connected");
    if (!model.isActive) return state("", "Stopped");
    if (model.devices.length === 0) return state("", "No devices");
    if (away.length === 0) return state("good", "Live");
    const [text, path] =
      away.length === 1
        ? [`${away[0].name || "A device"} is offline`, `/dashboards/${model.id}/devices/${away[0].id}`]
        : [`${away.length < model.devices.length ? `${away.length} of ${model.devices.length}` : "All"} devices are offline`, "/devices"];
    return state("warn", guest ? text : html`<a href=${href(path)}>${text}</a>`);
  }
}
