// A device's pins with their values. One that no widget shows is offered the widgets that suit it.
import { html, nothing } from "lit";
import { api } from "../api/client.js";
import { pinOf, receiversOf, streamsOf } from "../live/model.js";
import { formDialog } from "../ui/dialog.js";
import { field } from "../ui/form.js";
import { icon } from "../ui/icon.js";
import { menu } from "../ui/menu.js";
import { notice } from "../ui/page.js";
import { attempt } from "../ui/toast.js";
import { kindOf, suggest } from "../widgets/catalog.js";

/** @typedef {import("./watch.js").DeviceWatch} DeviceWatch */
/** @typedef {import("./watch.js").Pin} Pin */

/** So that a first dashboard has two even columns. */
const HALF_A_ROW = 4;

/** The pins whose widget is on its way, each after its device's path. A second tap must not add a second one. */
const adding = new Set();

/** @param {DeviceWatch} watch */
export const pinList = (watch) => html`<ul class="card list pins" aria-label="Pins">${watch.pins.map((pin) => row(watch, pin))}</ul>`;

/** Those that have a value and no widget. @param {DeviceWatch} watch */
export const unshownPins = (watch) => (watch.board ? watch.pins.filter((pin) => pin.fields && !widgetOn(watch, pin)) : []);

/** Gives each of them the widget that suits it best. @param {DeviceWatch} watch */
export const showAllPins = (watch) => Promise.all(unshownPins(watch).map((pin) => add(watch, pin, offers(watch, pin)[0])));

/** Says why the values are not live, if they are not. @param {DeviceWatch} watch */
export function whyNotLive({ board, dashboard }) {
  if (!board || board.stale || board.model.isActive) return nothing;
  const start = () => attempt(() => api("POST", `/dashboards/${dashboard}/start`).then(() => board.sync()));
  return notice(
    html`<div class="cluster">
      <span class="grow">Its dashboard is stopped, so values come late and no rule runs.</span>
      <button class="button" @click=${start}>Start it</button>
    </div>`,
    "warn",
  );
}

/** @param {DeviceWatch} watch @param {Pin} pin */
function row(watch, pin) {
  const widget = widgetOn(watch, pin);
  const offered = watch.board && pin.fields ? offers(watch, pin) : [];
  const [best] = widget ? [] : offered;
  const title = (/** @type {Record<string, any>} */ { type }) => `Add ${kindOf(type).title.replace(/^.(?=[a-z])/, (first) => first.toLowerCase())}`;
  return html`<li class="row">
    <div class="grow">
      <div class="muted small truncate">${pin.name ? `${pin.pin} · ${pin.name}` : pin.pin}</div>
      <div class=${pin.fields ? "pin-value" : "muted"}>${pin.fields?.join(", ") ?? "No value yet"}</div>
    </div>
    ${widget ? html`<span class="badge good">${icon("check")}${kindOf(widget.type).title}</span>` : nothing}
    ${best
      ? html`<button class="button" aria-label=${title(best)} @click=${() => attempt(() => add(watch, pin, best))}>
          ${icon("add")}${kindOf(best.type).title}
        </button>`
      : nothing}
    ${menu(`Actions for ${pin.pin}`, [
      { label: pin.name ? "Rename" : "Give it a name", icon: "edit", run: () => rename(watch, pin) },
      ...offered.map((offer) => ({ label: title(offer), icon: /** @type {const} */ ("add"), run: () => add(watch, pin, offer) })),
    ])}
  </li>`;
}

/** @param {DeviceWatch} watch @param {Pin} pin */
function widgetOn({ board, id }, { pin }) {
  if (!board) return undefined;
  const shows = (/** @type {Record<string, any> | undefined} */ stream, target = 0) =>
    !!stream && pinOf(stream) === pin && receiversOf(board.model, target).includes(id);
  return board.model.widgets.find(
    (widget) =>
      streamsOf(widget).some((stream) => shows(stream, widget.deviceId)) ||
      widget.dataStreams?.some((/** @type {Record<string, any>} */ line) => shows(line?.pin, line?.targetId)),
  );
}

/** @param {DeviceWatch} watch @param {Pin} pin @returns {Record<string, any>[]} */
const offers = ({ id }, { pin, name = pin, fields = [] }) =>
  suggest(id, pin, fields).map((widget) => ({ ...widget, label: name, width: Math.max(widget.width, HALF_A_ROW) }));

/** @param {DeviceWatch} watch @param {Pin} pin @param {Record<string, any>} widget */
async function add({ board, path }, { pin }, widget) {
  const key = path + pin;
  if (adding.has(key)) return;
  adding.add(key);
  await board?.addWidget(widget).finally(() => adding.delete(key));
}

/** @param {DeviceWatch} watch @param {Pin} pin */
async function rename({ path, device }, { pin, name: before }) {
  const route = `${path}/pins/${pin}/name`;
  const submit = (/** @type {Record<string, string>} */ { name }) => (name.trim() ? api("PUT", route, { name: name.trim() }) : api("DELETE", route));
  const hint = "MQTT and HTTP then know the pin by this name too. Leave it empty for none.";
  const named = field({ label: "Name", name: "name", value: before, maxlength: 50, autofocus: true, hint });
  if (await formDialog({ title: `Name of ${pin}`, action: "Save", submit, blame: { 400: "name", 409: "name" } }, named)) await device.refresh();
}
