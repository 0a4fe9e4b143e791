// A device as the web API tells of it, and its state in words.
import { html } from "lit";
import { field } from "../ui/form.js";
import { badge } from "../ui/page.js";
import { time } from "../ui/time.js";

/**
 * @typedef {object} Device
 * @property {number} id
 * @property {string} token
 * @property {string} status
 * @property {string} [name]
 * @property {string} [boardType]
 * @property {Record<string, string>} [pinNames]
 * @property {number} [connectTime] here and below, 0 is never
 * @property {number} [disconnectTime]
 * @property {number} [dataReceivedAt]
 * @property {string} [lastLoggedIP]
 * @property {Record<string, string>} [hardwareInfo]
 * @property {DeviceEvent[]} [events] oldest first
 */
/** @typedef {{time: number, code: string, description: string, resolvedAt: number}} DeviceEvent */

/** Its path, in the app and in the API. @param {number | string} dashboard @param {number | string} device */
export const pathOf = (dashboard, device) => `/dashboards/${Number(dashboard)}/devices/${Number(device)}`;

/** @param {{name?: string}} device */
export const nameOf = ({ name }) => name?.trim() || "Unnamed device";

/** @param {string} value */
export const nameField = (value) =>
  field({ label: "Name", name: "name", value, required: true, maxlength: 50, autofocus: true });

/** @param {Device} device */
export const isOnline = ({ status }) => status === "ONLINE";

/** @param {Device} device */
const lastSeen = ({ connectTime = 0, disconnectTime = 0, dataReceivedAt = 0 }) => Math.max(connectTime, disconnectTime, dataReceivedAt);

/** @param {Device} device */
export function stateBadge(device) {
  if (isOnline(device)) return badge("Online", "good");
  if (device.connectTime) return badge("Offline", "warn");
  return badge(device.dataReceivedAt ? "HTTP only" : "New");
}

/** @param {Device} device */
export function whenSeen(device) {
  if (isOnline(device)) return device.connectTime ? html`Connected ${time(device.connectTime)}` : "Connected";
  return lastSeen(device) ? html`Last seen ${time(lastSeen(device))}` : "Never seen";
}
