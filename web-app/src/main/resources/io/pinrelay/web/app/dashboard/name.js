// What dashboards and their parts are called.
import { field } from "../ui/form.js";

/** @param {{name?: string}} dashboard */
export const nameOf = ({ name }) => name?.trim() || "Untitled";

/** @param {string} value */
export const nameField = (value) => field({ label: "Name", name: "name", value, required: true, maxlength: 100, autofocus: true });
