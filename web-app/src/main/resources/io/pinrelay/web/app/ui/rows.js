// Rows of a <ul class="card list"> that lead somewhere or do something. An error of `run` is shown as a toast.
import { html } from "lit";
import { href } from "../shell/router.js";
import { icon } from "./icon.js";
import { rowText } from "./page.js";
import { attempt } from "./toast.js";

/** @typedef {{icon: import("./icon.js").IconName, label: string, detail?: unknown}} Row */

/** @param {Row & {path: string}} row */
export const linkRow = (row) =>
  html`<li><a class="row" href=${href(row.path)}>${icon(row.icon)}${rowText(row.label, row.detail)}${icon("next")}</a></li>`;

/** @param {Row & {run: () => unknown, danger?: boolean}} row */
export const actionRow = (row) =>
  html`<li>
    <button class="row ${row.danger ? "danger" : ""}" @click=${() => attempt(row.run)}>
      ${icon(row.icon)}${rowText(row.label, row.detail)}
    </button>
  </li>`;
