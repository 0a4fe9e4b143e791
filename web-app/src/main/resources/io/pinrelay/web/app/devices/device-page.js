// One device: how it is, what it sends, and how to connect it.
import { html, nothing } from "lit";
import { api } from "../api/client.js";
import { nameOf as dashboardName } from "../dashboard/name.js";
import { go, href } from "../shell/router.js";
import { copyButton } from "../ui/copy.js";
import { Element } from "../ui/element.js";
import { icon } from "../ui/icon.js";
import { Load } from "../ui/load.js";
import { menu } from "../ui/menu.js";
import { badge, pageHeader, rowText } from "../ui/page.js";
import { time } from "../ui/time.js";
import { connections } from "./connections.js";
import { isOnline, nameOf, pathOf, stateBadge, whenSeen } from "./device.js";
import { remove, rename, replaceToken } from "./edits.js";
import { pinList, whyNotLive } from "./pins.js";
import { section, shortList } from "./section.js";
import { simulatorSwitch } from "./simulator.js";
import "./sketch-view.js";
import { DeviceWatch } from "./watch.js";

/** @typedef {import("./device.js").Device} Device */

export default class DevicePage extends Element {
  dashboard = "";
  device = "";

  /** @type {DeviceWatch | undefined} */
  #watch;
  /** @type {Load<import("./connections.js").Visit[]>} */
  #visits = new Load(this, () => api("GET", `${pathOf(this.dashboard, this.device)}/connections`), { every: 5000 });
  /** @type {string | undefined} */
  #lastStatus;
  #revealed = false;

  connectedCallback() {
    this.#watch ??= new DeviceWatch(this, this.dashboard, this.device);
    super.connectedCallback();
  }

  willUpdate() {
    const status = this.#watch?.device.value?.status;
    if (this.#lastStatus && status !== this.#lastStatus) this.#visits.refresh();
    this.#lastStatus = status;
  }

  render() {
    const watch = this.#watch;
    if (!watch) return nothing;
    const { value } = watch.device;
    return html`<div class="page">
      ${pageHeader({ title: value ? nameOf(value) : "Device", back: "/devices", actions: value && this.#actions(watch, value) })}
      ${watch.device.render((device) => {
        const visits = this.#visits.value ? connections(device, this.#visits.value) : this.#visits.render(() => nothing);
        return html`${simulatorSwitch(watch.path, device, () => this.requestUpdate())} ${whyNotLive(watch)}
          <div class="device-columns">
            <div class="stack">
              ${section("State", facts(watch, device))} ${isOnline(device) ? nothing : visits}
              ${section("Pins", watch.pins.length ? pinList(watch) : blank("It has sent no value yet."))}
              ${section("Events", events(device.events ?? []))} ${isOnline(device) ? visits : nothing}
            </div>
            <div class="stack">
              ${section("Token", this.#token(watch, device))}
              ${section("Code", html`<sketch-view class="card stack" .device=${device} .concealed=${!this.#revealed}></sketch-view>`)}
            </div>
          </div>`;
      })}
    </div>`;
  }

  /** @param {DeviceWatch} watch @param {Device} device */
  #actions(watch, device) {
    return menu("Actions for the device", [
      { label: "Rename", icon: "edit", run: async () => (await rename(watch.path, device)) && watch.device.refresh() },
      { label: "Delete", icon: "trash", danger: true, run: async () => (await remove(watch.path, device)) && go("/devices", { replace: true }) },
    ]);
  }

  /** @param {DeviceWatch} watch @param {Device} device */
  #token(watch, device) {
    const reveal = () => {
      this.#revealed = !this.#revealed;
      this.requestUpdate();
    };
    const replace = async () => (await replaceToken(watch.path, device)) && watch.device.refresh();
    return html`<div class="card stack">
      <div class="copyable"><code class="grow">${this.#revealed ? device.token : "•".repeat(16)}</code>${copyButton(device.token, "Copy the token")}</div>
      <div class="cluster">
        <button class="button" @click=${reveal}>${icon("eye")}${this.#revealed ? "Hide" : "Show"}</button>
        <button class="button" @click=${replace}>${icon("refresh")}Replace</button>
      </div>
    </div>`;
  }
}

/** @param {string} text */
const blank = (text) => html`<div class="card"><p class="muted">${text}</p></div>`;

/** @param {DeviceWatch} watch @param {Device} device */
function facts({ board, dashboard }, device) {
  const { boardType, blynkVersion, version } = device.hardwareInfo ?? {};
  const known = Object.entries({
    Dashboard: html`<a href=${href(`/dashboards/${dashboard}`)}>${board ? dashboardName(board.model) : "Open"}</a>`,
    "Last value": device.dataReceivedAt && time(device.dataReceivedAt),
    Address: device.lastLoggedIP,
    Board: boardType,
    Firmware: version,
    Library: blynkVersion,
  }).filter(([, value]) => value);
  return html`<div class="card stack">
    <div class="cluster">${stateBadge(device)}<span class="muted">${whenSeen(device)}</span></div>
    <dl class="facts">${known.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>
  </div>`;
}

/** @param {import("./device.js").DeviceEvent[]} oldestFirst */
function events(oldestFirst) {
  if (oldestFirst.length === 0) return blank("It has logged none. Firmware does so with Blynk.logEvent().");
  return shortList(
    [...oldestFirst].reverse().map(
      (event) =>
        html`<li class="row">
          ${rowText(event.description || event.code, [event.description ? `${event.code} · ` : "", time(event.time)])}
          ${event.resolvedAt ? badge("Resolved", "good") : nothing}
        </li>`,
    ),
  );
}

customElements.define("device-page", DevicePage);
