// The first page: a card for each dashboard.
import { html, nothing } from "lit";
import { api } from "../api/client.js";
import { go, href } from "../shell/router.js";
import { formDialog } from "../ui/dialog.js";
import { Element, useStyles } from "../ui/element.js";
import { icon } from "../ui/icon.js";
import { Load } from "../ui/load.js";
import { badge, emptyState, pageHeader } from "../ui/page.js";
import { nameField, nameOf } from "./name.js";

useStyles(import.meta.url, "list.css");

/** @typedef {{id: number, name?: string, isActive: boolean, isShared?: boolean, widgetCount: number, deviceCount: number, onlineCount: number}} Summary */

export default class DashboardListPage extends Element {
  /** @type {Load<Summary[]>} */
  #dashboards = new Load(this, () => api("GET", "/dashboards"), { every: 5000 });

  render() {
    const add = html`<button class="button" aria-label="New dashboard" @click=${create}>${icon("add")}New</button>`;
    return html`<div class="page">
      ${pageHeader({ title: "Dashboards", actions: this.#dashboards.value?.length ? add : undefined })}
      ${this.#dashboards.render((all) => (all.length > 0 ? html`<div class="columns">${all.map(card)}</div>` : welcome()))}
    </div>`;
  }
}

const welcome = () =>
  emptyState({
    icon: "dashboard",
    title: "No dashboards yet",
    text: "A dashboard shows what your devices send, and lets you control them. Your first device brings one with it.",
    actions: html`<a class="button primary" href=${href("/devices/new")}>Add a device</a>
      <button class="button" @click=${create}>New dashboard</button>`,
  });

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count || "No"} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Summary} dashboard */
function card(dashboard) {
  const { id, isActive, isShared, widgetCount, deviceCount, onlineCount } = dashboard;
  const presence = onlineCount === deviceCount ? `${counted(deviceCount, "device")} online` : `${onlineCount} of ${deviceCount} online`;
  return html`<a class="card dashboard-card" href=${href(`/dashboards/${id}`)}>
    <span class="avatar ${isActive ? "accent" : ""}">${icon("dashboard")}</span>
    <div>
      <h2 class="truncate">${nameOf(dashboard)}</h2>
      <p class="muted small">${counted(widgetCount, "widget")}</p>
    </div>
    <div class="cluster">
      ${deviceCount ? badge(presence, onlineCount === deviceCount ? "good" : "warn") : badge("No devices")}
      ${isActive ? nothing : badge("Stopped")} ${isShared ? badge("Shared", "accent") : nothing}
    </div>
  </a>`;
}

async function create() {
  const submit = (/** @type {Record<string, string>} */ { name }) => api("POST", "/dashboards", { name: name.trim(), isActive: true });
  const made = await formDialog({ title: "New dashboard", action: "Create", submit }, nameField(""));
  if (made) go(`/dashboards/${made.id}`);
}

customElements.define("dashboard-list-page", DashboardListPage);
