// What the pages of the admin console have in common.
import { html, nothing } from "lit";
import { href } from "../shell/router.js";
import { useStyles } from "../ui/element.js";
import { pageHeader } from "../ui/page.js";

useStyles(import.meta.url, "admin.css");

/** How often a page of figures asks for new ones. */
export const LIVE = { every: 3000 };

const TABS = {
  Cluster: "/admin",
  Users: "/admin/users",
  Jobs: "/admin/jobs",
  Refused: "/admin/refused",
  Audit: "/admin/audit",
};

/** @param {keyof typeof TABS} current @param {unknown} content */
export const consolePage = (current, content) =>
  html`<div class="page console">
    ${pageHeader({ title: "Admin" })}
    <nav class="segmented" aria-label="Admin">
      ${Object.entries(TABS).map(([tab, path]) => html`<a href=${href(path)} aria-current=${tab === current ? "page" : nothing}>${tab}</a>`)}
    </nav>
    ${content}
  </div>`;

/** "1 node", "1,200 nodes" @param {number} number @param {string} noun */
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** Figures above their names. @param {Record<string, number | string>} values @param {string} alarming the name of one that is */
export const figures = (values, alarming = "") =>
  html`<dl class="figures">
    ${Object.entries(values).map(([name, value]) => html`<div><dt>${name}</dt><dd class=${name === alarming ? "alarming" : ""}>${value.toLocaleString("en")}</dd></div>`)}
  </dl>`;

/** The parts that there are, with dots between them. @param {...unknown} parts */
export const dotted = (...parts) => parts.filter(Boolean).map((part, index) => [index ? "\u00a0· " : "", part]);

/** @template T @param {T[]} items @param {(item: T) => unknown} row @param {unknown} empty */
export const list = (items, row, empty) =>
  items.length ? html`<ul class="card list">${items.map(row)}</ul>` : html`<div class="card muted">${empty}</div>`;
