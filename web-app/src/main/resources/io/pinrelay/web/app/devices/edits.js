// What an owner can do to a device. Each asks first, and tells whether it was done.
import { html } from "lit";
import { api, request } from "../api/client.js";
import { formDialog } from "../ui/dialog.js";
import { nameField, nameOf } from "./device.js";
import { isSimulating, startSimulator, stopSimulator } from "./simulator.js";

/** @typedef {(path: string, device: import("./device.js").Device) => Promise<unknown>} Edit */

/** @type {Edit} */
export function rename(path, device) {
  const submit = async (/** @type {Record<string, string>} */ { name }) => {
    const current = await request("GET", path);
    await api("PUT", path, { ...(await current.json()), name: name.trim() }, { headers: { "If-Match": current.headers.get("ETag") ?? "" } });
  };
  return formDialog({ title: "Rename the device", action: "Save", submit, blame: { 400: "name" } }, nameField(device.name ?? ""));
}

/** @type {Edit} */
export function replaceToken(path, device) {
  const submit = async () => {
    const { token } = await api("POST", `${path}/token`);
    if (isSimulating(path)) startSimulator(path, token);
  };
  const text = html`<p>The old one stops working at once, and ${nameOf(device)} stays offline until it has the new one.</p>`;
  return formDialog({ title: "Replace the token?", action: "Replace", danger: true, submit }, text);
}

/** @type {Edit} */
export function remove(path, device) {
  const submit = async () => {
    await api("DELETE", path);
    stopSimulator(path);
  };
  const text = html`<p>Its token, its values and its history go with it. This cannot be undone.</p>`;
  return formDialog({ title: `Delete ${nameOf(device)}?`, action: "Delete", danger: true, submit }, text);
}
