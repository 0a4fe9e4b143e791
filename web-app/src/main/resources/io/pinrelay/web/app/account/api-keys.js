import { html } from "lit";
import { api } from "../api/client.js";
import { copyable } from "../ui/copy.js";
import { confirm, formDialog, openDialog } from "../ui/dialog.js";
import { Element } from "../ui/element.js";
import { field } from "../ui/form.js";
import { icon } from "../ui/icon.js";
import { Load } from "../ui/load.js";
import { rowText, section } from "../ui/page.js";
import { time } from "../ui/time.js";
import { attempt } from "../ui/toast.js";

/** @typedef {{id: number, name: string, created: number, used: number | null}} Key */

class ApiKeys extends Element {
  /** @type {Load<Key[]>} */
  #keys = new Load(this, () => api("GET", "/me/keys"));

  async #create() {
    const made = await formDialog(
      { title: "New API key", action: "Create", submit: (values) => api("POST", "/me/keys", values), blame: { 400: "name" } },
      field({ label: "Name", name: "name", hint: "What will use it, such as Home Assistant.", required: true, maxlength: 100, autofocus: true }),
    );
    if (!made) return;
    this.#keys.refresh();
    await openDialog(
      { title: "Your new key" },
      (close) =>
        html`<p>Copy it now: it is never shown again. It can do all that you can.</p>
          ${copyable(made.key, "Copy the key")}
          <div class="form-actions"><button class="button primary" @click=${() => close()}>Done</button></div>`,
    );
  }

  /** @param {Key} key */
  async #revoke({ id, name }) {
    if (await confirm({ title: `Revoke ${name}?`, text: "Whatever uses this key stops working.", action: "Revoke" })) {
      await attempt(() => api("DELETE", `/me/keys/${id}`), "The key is revoked");
      this.#keys.refresh();
    }
  }

  /** @param {Key} key */
  #row(key) {
    return html`<li class="row">
      ${icon("key")} ${rowText(key.name, html`Made ${time(key.created)} · ${key.used ? html`used ${time(key.used)}` : "never used"}`)}
      <button class="icon-button" aria-label="Revoke ${key.name}" @click=${() => this.#revoke(key)}>${icon("trash")}</button>
    </li>`;
  }

  render() {
    return section(
      "API keys",
      this.#keys.render((keys) =>
        keys.length
          ? html`<ul class="card list">${keys.map((key) => this.#row(key))}</ul>`
          : html`<p class="card muted">A key lets a script use <a href="/api/v1/docs" target="_blank">the web API</a> as you.</p>`,
      ),
      html`<button class="button quiet" @click=${this.#create}>${icon("add")}New key</button>`,
    );
  }
}

customElements.define("api-keys", ApiKeys);
