// Every device, under its dashboard.
import { html } from "lit";
import { api } from "../api/client.js";
import { nameOf as dashboardName } from "../dashboard/name.js";
import { href } from "../shell/router.js";
import { Element } from "../ui/element.js";
import { icon } from "../ui/icon.js";
import { Load } from "../ui/load.js";
import { emptyState, pageHeader, rowText } from "../ui/page.js";
import { isOnline, nameOf, pathOf, stateBadge, whenSeen } from "./device.js";
import { section } from "./section.js";
import { isSimulating } from "./simulator.js";

/** @typedef {{id: number, name?: string, devices: import("./device.js").Device[]}} Dashboard */

export default class DeviceListPage extends Element {
  #dashboards = new Load(this, dashboardsWithDevices, { every: 5000 });

  render() {
    const add = html`<a class="button" aria-label="Add a device" href=${href("/devices/new")}>${icon("add")}Add</a>`;
    return html`<div class="page">
      ${pageHeader({ title: "Devices", actions: this.#dashboards.value?.length ? add : undefined })}
      ${this.#dashboards.render((all) => (all.length > 0 ? all.map(group) : none()))}
    </div>`;
  }
}

/** @returns {Promise<Dashboard[]>} */
async function dashboardsWithDevices() {
  const all = /** @type {{id: number, deviceCount: number}[]} */ (await api("GET", "/dashboards"));
  return Promise.all(
    all
      .filter(({ deviceCount }) => deviceCount > 0)
      .map(async (dashboard) => ({ ...dashboard, devices: await api("GET", `/dashboards/${dashboard.id}/devices`) })),
  );
}

const none = () =>
  emptyState({
    icon: "device",
    title: "No devices yet",
    text: "Connect a board, a script or an MQTT client. With no hardware at hand, you can simulate one.",
    actions: html`<a class="button primary" href=${href("/devices/new")}>Add a device</a>`,
  });

/** @param {Dashboard} dashboard */
const group = (dashboard) =>
  section(dashboardName(dashboard), html`<ul class="card list">${dashboard.devices.map((device) => row(pathOf(dashboard.id, device.id), device))}</ul>`);

/** @param {string} path @param {import("./device.js").Device} device */
const row = (path, device) =>
  html`<li>
    <a class="row" href=${href(path)}>
      <span class="avatar ${isOnline(device) ? "good" : ""}">${icon("device")}</span>
      ${rowText(nameOf(device), isSimulating(path) ? "Runs in this tab" : whenSeen(device))} ${stateBadge(device)}
    </a>
  </li>`;

customElements.define("device-list-page", DeviceListPage);
