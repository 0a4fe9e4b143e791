// A dashboard's share link: switching it on and off, handing it over, and replacing it.
import { html, nothing } from "lit";
import { api } from "../api/client.js";
import { session } from "../api/session.js";
import { href } from "../shell/router.js";
import { copyable } from "../ui/copy.js";
import { confirm, openDialog } from "../ui/dialog.js";
import { Element, useStyles } from "../ui/element.js";
import { toggle } from "../ui/form.js";
import { icon } from "../ui/icon.js";
import { Load } from "../ui/load.js";
import { attempt } from "../ui/toast.js";
import { localOnly } from "./local-only.js";

useStyles(import.meta.url, "sharing.css");

/** The light margin that scanners need, in squares. */
const QUIET_ZONE = 4;

/** @param {import("../live/board.js").Board} board */
export const share = (board) => openDialog({ title: "Share this dashboard" }, () => html`<share-link class="stack" .board=${board}></share-link>`);

class ShareLink extends Element {
  board = /** @type {import("../live/board.js").Board} */ (/** @type {unknown} */ (undefined));

  #sharing = new Load(this, async () => {
    const { isShared, token } = await api("GET", this.#path);
    if (!isShared) return { link: "", rows: [] };
    const link = location.origin + href(`/shared/${encodeURIComponent(session.login?.email ?? "")}/${encodeURIComponent(token)}`);
    const { rows } = await api("POST", "/qr-code", { text: link });
    return { link, rows };
  });

  get #path() {
    return `/dashboards/${this.board.model.id}/sharing`;
  }

  render() {
    return this.#sharing.render(
      ({ link, rows }) =>
        html`${toggle({
          label: "Share with a link",
          name: "shared",
          value: !!link,
          hint: "Anyone who has the link can watch this dashboard and use its controls, but cannot change it.",
          onInput: (on) => this.#switch(on),
        })}
        ${link ? this.#handOver(link, rows) : nothing}`,
    );
  }

  /** @param {string} link @param {string[]} rows */
  #handOver(link, rows) {
    return html`${qrCode(rows)} ${copyable(link, "Copy the link")}
      ${localOnly(link)}
      <button class="button" @click=${() => this.#renew()}>${icon("refresh")}Make a new link</button>`;
  }

  /** @param {boolean} isShared */
  async #switch(isShared) {
    const input = /** @type {HTMLInputElement} */ (this.querySelector("input"));
    if (!(await attempt(() => api("PUT", this.#path, { isShared })))) input.checked = !isShared;
    await this.#sharing.refresh();
  }

  async #renew() {
    const text = "The old link stops working, and whoever is using it is shut out.";
    if (!(await confirm({ title: "Make a new link?", text, action: "Make a new link" }))) return;
    await attempt(() => api("POST", `${this.#path}/token`));
    await this.#sharing.refresh();
  }
}

/** @param {string[]} rows */
function qrCode(rows) {
  const runs = rows.flatMap((row, y) => [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y + 0.5}h${run.length}`));
  const side = rows.length + 2 * QUIET_ZONE;
  return html`<svg class="qr-code" role="img" aria-label="The link as a QR code" viewBox="${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}">
    <path d=${runs.join("")} />
  </svg>`;
}

customElements.define("share-link", ShareLink);
