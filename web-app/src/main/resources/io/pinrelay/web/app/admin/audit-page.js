import { html } from "lit";
import { api } from "../api/client.js";
import { Element } from "../ui/element.js";
import { badge, rowText, section } from "../ui/page.js";
import { dateTime } from "../ui/time.js";
import { consolePage, dotted, list } from "./console.js";
import { Paged } from "./paged.js";

/** @typedef {{time: number, actor: string, address: string | null, action: string, subject: string}} Entry */

export default class AuditPage extends Element {
  /** @type {Paged<Entry>} */
  #entries = new Paged(this, "entries", (before) => api("GET", "/audit", undefined, { query: { before } }));

  render() {
    const content = this.#entries.render((entries) => list(entries, row, "Nothing has been done yet."));
    return consolePage("Audit", section("Audit log", content));
  }
}

/** @param {Entry} entry */
const row = ({ time, actor, address, action, subject }) =>
  html`<li class="row">${rowText([badge(action), " ", subject], dotted(dateTime(time), `by ${actor}`, address))}</li>`;

customElements.define("audit-page", AuditPage);
