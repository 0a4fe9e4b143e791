// The way from nothing to a dashboard that shows a device. Once the device exists, the query names it, so a reload stays.
import { html, nothing } from "lit";
import { api } from "../api/client.js";
import { nameOf as dashboardName } from "../dashboard/name.js";
import { go, query } from "../shell/router.js";
import { Element } from "../ui/element.js";
import { form, select } from "../ui/form.js";
import { icon } from "../ui/icon.js";
import { Load } from "../ui/load.js";
import { pageHeader } from "../ui/page.js";
import { attempt } from "../ui/toast.js";
import { nameField, pathOf } from "./device.js";
import { SIMULATED, startSimulator } from "./simulator.js";
import "./setup.js";

/** @typedef {import("./device.js").Device} Device */

export default class AddDevicePage extends Element {
  /** @type {Load<{id: number, name?: string}[]>} */
  #dashboards = new Load(this, () => api("GET", "/dashboards"));
  #chosen = query().get("dashboard");
  #made = query().has("device");
  #simulating = false;

  render() {
    if (this.#made) return html`<device-setup></device-setup>`;
    return html`<div class="page narrow">
      ${pageHeader({ title: "Add a device", back: "/devices" })}
      ${this.#dashboards.render((all) => {
        const options = all.map((dashboard) => ({ value: dashboard.id, label: dashboardName(dashboard) }));
        const choice = { label: "Dashboard", name: "dashboard", value: this.#chosen, options };
        return html`<div class="card stack">
            <p class="muted">A board, a script or anything that speaks MQTT or HTTP. Next you get its token and the code to connect it.</p>
            ${form({ action: "Add device", submit: ({ name }) => this.#add({ name: name.trim() }) }, [
              nameField(""),
              all.length > 1 ? select({ ...choice, onInput: (id) => (this.#chosen = id) }) : nothing,
            ])}
          </div>
          <div class="card stack">
            <h2>No hardware yet?</h2>
            <p class="muted">Try a simulated greenhouse, with a thermometer and a heater to switch. It runs in this tab, until you close it.</p>
            <div class="form-actions"><button class="button" @click=${() => this.#simulate()}>${icon("play")}Simulate a device</button></div>
          </div>`;
      })}
    </div>`;
  }

  async #simulate() {
    if (this.#simulating) return;
    this.#simulating = true;
    this.#simulating = await attempt(() => this.#add(SIMULATED));
  }

  /** @param {Partial<Device>} fields */
  async #add(fields) {
    // Asked anew, since a try that failed may have made the dashboard.
    const all = /** @type {{id: number}[]} */ (await api("GET", "/dashboards"));
    const dashboard =
      all.find(({ id }) => String(id) === this.#chosen) ?? all[0] ?? (await api("POST", "/dashboards", { name: "My dashboard", isActive: true }));
    const { id, token } = await api("POST", `/dashboards/${dashboard.id}/devices`, fields);
    if (fields === SIMULATED) startSimulator(pathOf(dashboard.id, id), token);
    go(`/devices/new?dashboard=${dashboard.id}&device=${id}`, { replace: true });
  }
}

customElements.define("add-device-page", AddDevicePage);
