// <device-setup>: the code for the new device that the query names, and what then arrives from it.
import { html, nothing } from "lit";
import { go, href, query } from "../shell/router.js";
import { copyable } from "../ui/copy.js";
import { Element } from "../ui/element.js";
import { icon } from "../ui/icon.js";
import { pageHeader } from "../ui/page.js";
import { attempt } from "../ui/toast.js";
import { isOnline, nameOf } from "./device.js";
import { pinList, showAllPins, unshownPins, whyNotLive } from "./pins.js";
import { section } from "./section.js";
import { SIMULATED, simulatorSwitch } from "./simulator.js";
import "./sketch-view.js";
import { DeviceWatch } from "./watch.js";

/** @typedef {import("./device.js").Device} Device */

class DeviceSetup extends Element {
  #watch = new DeviceWatch(this, query().get("dashboard") ?? "", query().get("device") ?? "");

  render() {
    const { device, path } = this.#watch;
    const simulated = device.value?.boardType === SIMULATED.boardType;
    return html`<div class="page ${simulated ? "narrow" : ""}">
      ${pageHeader({ title: device.value ? nameOf(device.value) : "Add a device", back: "/devices" })}
      ${device.render((shown) => [
        progress(shown, this.#sends, path),
        simulated
          ? [simulatorSwitch(path, shown, () => this.requestUpdate()), section("Put it on the dashboard", this.#arrivals())]
          : html`<div class="device-columns">
              ${section("1. Connect it", connecting(shown))} ${section("2. Put it on the dashboard", this.#arrivals())}
            </div>`,
      ])}
    </div>`;
  }

  get #sends() {
    return this.#watch.pins.some(({ fields }) => fields);
  }

  #arrivals() {
    const watch = this.#watch;
    const sends = this.#sends;
    const unshown = unshownPins(watch).length;
    const dashboard = `/dashboards/${watch.dashboard}`;
    const finish = async () => (await attempt(() => showAllPins(watch))) && this.isConnected && go(dashboard);
    return html`${whyNotLive(watch)} ${sends ? pinList(watch) : html`<p class="card muted">Its pins appear here as soon as it sends a value.</p>`}
      <div class="form-actions">
        <a class="button ${sends && !unshown ? "primary" : ""}" href=${href(dashboard)}>Open the dashboard</a>
        ${unshown ? html`<button class="button primary" @click=${finish}>${unshown > 1 ? "Add all" : "Add it"} and open</button>` : nothing}
      </div>`;
  }
}

/** @param {Device} device */
const connecting = (device) =>
  html`<div class="card stack">
    <p class="muted">This token is the device’s password. The code below has it filled in.</p>
    ${copyable(device.token, "Copy the token")}
    <sketch-view class="stack" .device=${device}></sketch-view>
  </div>`;

/** @param {Device} device @param {boolean} sends @param {string} path */
function progress(device, sends, path) {
  const online = isOnline(device);
  const next = sends ? "Choose below which of its pins the dashboard shows." : online ? "It has sent no value yet." : "It shows here as soon as it connects.";
  const title = online ? "It is online" : sends ? "Its values have arrived" : "Waiting for the device…";
  return html`<div class="card device-progress" role="status">
    <span class="avatar ${online || sends ? "good" : "accent waiting"}">${icon(online || sends ? "check" : "device")}</span>
    <div class="grow">
      <h3>${title}</h3>
      <p class="muted small">${next} ${online || sends ? nothing : html`<a href=${href(path)}>Not&nbsp;connecting?</a>`}</p>
    </div>
  </div>`;
}

customElements.define("device-setup", DeviceSetup);
