import { html } from "lit";
import { newPasswordField } from "../account/entrance.js";
import { api } from "../api/client.js";
import { go, query } from "../shell/router.js";
import { confirm, formDialog } from "../ui/dialog.js";
import { Element } from "../ui/element.js";
import { select } from "../ui/form.js";
import { Load } from "../ui/load.js";
import { pageHeader, section } from "../ui/page.js";
import { actionRow } from "../ui/rows.js";
import { dateTime } from "../ui/time.js";
import { attempt, toast } from "../ui/toast.js";
import { connectionList } from "./connections.js";
import { badgesOf, showPasswordLink } from "./users.js";

/** @typedef {import("./users.js").User} User */
/** @typedef {{node: string | null, region: string | null, anchor: string | null}} Home */

export default class UserPage extends Element {
  email = "";
  #app = query().get("app");

  /** @type {Load<[User, Home]>} */
  #user = new Load(this, () => Promise.all([this.#call("GET"), this.#call("GET", "/home")]));

  /** Apart from the rest, since it needs the account's node, which may be why the admin is here. */
  #connections = new Load(this, () => this.#call("GET", "/connections"));

  /** @param {string} method @param {unknown} [body] */
  #call(method, part = "", body) {
    return api(method, `/users/${encodeURIComponent(this.email)}${part}`, body, { query: { app: this.#app } });
  }

  /** @param {{admin?: boolean, disabled?: boolean}} change @param {Parameters<typeof confirm>[0]} [question] */
  async #change(change, question) {
    if (question && !(await confirm(question))) return;
    await this.#call("PATCH", "", change);
    this.#refresh();
  }

  #refresh() {
    this.#user.refresh();
    this.#connections.refresh();
  }

  async #move() {
    /** @type {import("./cluster-page.js").ClusterNode[]} */
    const nodes = await api("GET", "/nodes");
    const up = nodes.filter((node) => node.state === "up");
    const options = [
      ...[...new Set(up.map((node) => node.region))].map((region) => ({ value: JSON.stringify({ region }), label: `Region ${region}` })),
      ...up.map(({ name }) => ({ value: JSON.stringify({ node: name }), label: `Node ${name}` })),
    ];
    const home = await formDialog(
      { title: "Move the account", action: "Move", submit: ({ to }) => this.#call("PUT", "/home", JSON.parse(to)), blame: { 409: "to" } },
      select({ label: "To", name: "to", options, hint: "Nothing is lost, and its clients reconnect once." }),
    );
    if (home) toast("The account has moved");
    this.#refresh();
  }

  async #setPassword() {
    const set = await formDialog(
      { title: "Set a password", action: "Set", submit: (values) => this.#call("PUT", "/password", values) },
      [html`<p class="muted">This ends all logins and API keys of ${this.email}.</p>`, newPasswordField("New password")],
    );
    if (set) toast("The password is set");
    this.#refresh();
  }

  async #delete() {
    const text = "Their dashboards and history are erased, and their devices can no longer connect.";
    if (await confirm({ title: `Delete ${this.email}?`, text, action: "Delete for good" })) {
      await this.#call("DELETE");
      toast(`${this.email} is deleted`);
      go("/admin/users", { replace: true });
    }
  }

  /** @param {User} user */
  #actions({ email, admin, disabled, invited }) {
    const promotion = { title: `Make ${email} an admin?`, text: "An admin can take over or delete any account.", action: "Make an admin", danger: false };
    const demotion = { title: `Take the admin's rights from ${email}?`, action: "Take them" };
    const disabling = { title: `Disable ${email}?`, text: "Their logins end, and their devices, timers and keys stop. The data stays.", action: "Disable" };
    return html`<ul class="card list">
      ${actionRow({
        icon: "link",
        label: invited ? "Invite again" : "Reset the password",
        detail: "Makes a link with which they choose one",
        run: async () => showPasswordLink(email, await this.#call("POST", "/reset")),
      })}
      ${actionRow({ icon: "key", label: "Set a password", run: () => this.#setPassword() })}
      ${actionRow({
        icon: "shield",
        label: admin ? "Take the admin's rights" : "Make an admin",
        run: () => this.#change({ admin: !admin }, admin ? demotion : promotion),
      })}
      ${actionRow({
        icon: disabled ? "play" : "lock",
        label: disabled ? "Enable" : "Disable",
        run: () => this.#change({ disabled: !disabled }, disabled ? undefined : disabling),
      })}
      ${actionRow({ icon: "trash", label: "Delete", danger: true, run: () => this.#delete() })}
    </ul>`;
  }

  /** @param {User} user @param {Home} home */
  #details(user, { node, region, anchor }) {
    return [
      section(
        "Home",
        html`<dl class="card facts">
          <dt>Lives on</dt>
          <dd>${node ?? "No node, until it is next used"}</dd>
          <dt>Belongs</dt>
          <dd>${anchor ? `On node ${anchor}` : region ? `In region ${region}` : "Where it is first used"}</dd>
          <dt>Joined</dt>
          <dd>${dateTime(user.created)}</dd>
        </dl>`,
        html`<button class="button quiet" @click=${() => attempt(() => this.#move())}>Move…</button>`,
      ),
      section("Connections", this.#connections.render((connections) => connectionList(connections, { owners: false }))),
      section("Access", this.#actions(user)),
    ];
  }

  render() {
    const user = this.#user.value?.[0];
    const subtitle = user && html`<div class="cluster">${this.#app}${badgesOf(user)}</div>`;
    return html`<div class="page narrow console">
      ${pageHeader({ title: this.email, subtitle, back: "/admin/users" })} ${this.#user.render((loaded) => this.#details(...loaded))}
    </div>`;
  }
}

customElements.define("user-page", UserPage);
