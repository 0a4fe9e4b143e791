// The parts of a page. Its frame is html`<div class="page">${pageHeader({ title })} …</div>`.
import { html, nothing } from "lit";
import { href } from "../shell/router.js";
import { icon } from "./icon.js";

/** @typedef {import("./icon.js").IconName} IconName */
/** @typedef {"" | "accent" | "good" | "warn" | "bad"} Tone */

/**
 * A page's one heading, which names the browser's tab too.
 * @param {{title: string, subtitle?: unknown, back?: string, actions?: unknown}} header `back` is a path of the app
 */
export function pageHeader({ title, subtitle, back, actions }) {
  document.title = `${title} · Pinrelay`;
  return html`<header class="page-header">
    ${back ? html`<a class="icon-button back" href=${href(back)} aria-label="Back">${icon("back")}</a>` : nothing}
    <div class="grow">
      <h1 class="truncate">${title}</h1>
      ${subtitle ? html`<div class="muted small">${subtitle}</div>` : nothing}
    </div>
    ${actions ? html`<div class="cluster">${actions}</div>` : nothing}
  </header>`;
}

/**
 * Stands where there is nothing yet, and says what to do about it.
 * @param {{icon: IconName, title: string, text?: unknown, actions?: unknown, tone?: Tone}} state
 */
export const emptyState = ({ icon: name, title, text, actions, tone = "accent" }) =>
  html`<div class="empty">
    <span class="avatar ${tone}">${icon(name)}</span>
    <h2>${title}</h2>
    ${text ? html`<p class="muted">${text}</p>` : nothing}
    ${actions ? html`<div class="cluster">${actions}</div>` : nothing}
  </div>`;

/** A titled part of a page. @param {string} title @param {unknown} content @param {unknown} [actions] */
export const section = (title, content, actions) =>
  html`<section class="section">
    <header class="cluster"><h2 class="grow">${title}</h2>${actions}</header>
    ${content}
  </section>`;

/** A row's text: a name, and a line about it. @param {unknown} name @param {unknown} detail */
export const rowText = (name, detail) =>
  html`<div class="grow"><div class="row-name">${name}</div><div class="muted small">${detail}</div></div>`;

/** @type {(text: unknown, tone?: Tone) => unknown} */
export const badge = (text, tone = "") => html`<span class="badge ${tone}">${text}</span>`;

/** @type {(text: unknown, tone?: Tone) => unknown} */
export const notice = (text, tone = "accent") =>
  html`<div class="notice ${tone}" role="status">
    ${icon(tone === "warn" || tone === "bad" ? "warning" : "info")}
    <div class="grow">${text}</div>
  </div>`;

export const spinner = () => html`<div class="spinner" role="progressbar" aria-label="Loading"></div>`;
