import { html, nothing } from "lit";
import { api, download } from "../api/client.js";
import { refreshUser, signIn, signOut } from "../api/login.js";
import { session } from "../api/session.js";
import { go } from "../shell/router.js";
import { formDialog } from "../ui/dialog.js";
import { Element } from "../ui/element.js";
import { Load } from "../ui/load.js";
import { pageHeader, section } from "../ui/page.js";
import { actionRow, linkRow } from "../ui/rows.js";
import { theme } from "../ui/theme.js";
import { toast } from "../ui/toast.js";
import "./api-keys.js";
import { newPasswordField, passwordField } from "./entrance.js";

/** @type {Array<[import("../ui/theme.js").Choice, string]>} */
const THEMES = [
  ["system", "Automatic"],
  ["light", "Light"],
  ["dark", "Dark"],
];

export default class AccountPage extends Element {
  #me = new Load(this, refreshUser);

  connectedCallback() {
    super.connectedCallback();
    theme.addEventListener("change", () => this.requestUpdate(), { signal: this.whileConnected });
  }

  render() {
    const { login } = session;
    return html`<div class="page narrow">
      ${pageHeader({ title: "Account", subtitle: login?.email })}
      <ul class="card list">
        ${login?.admin ? linkRow({ icon: "shield", label: "Admin console", detail: "Nodes, users, jobs and logs", path: "/admin" }) : nothing}
        ${actionRow({ icon: "lock", label: "Change the password", run: () => changePassword(this.#me.value?.app) })}
        ${actionRow({ icon: "signOut", label: "Sign out", run: leave })}
      </ul>
      ${section("Theme", themeSwitch())}
      <api-keys></api-keys>
      ${section(
        "Your data",
        html`<ul class="card list">
          ${actionRow({ icon: "download", label: "Export", detail: "Dashboards, tokens and history, as a zip", run: exportData })}
          ${actionRow({ icon: "trash", label: "Delete the account", danger: true, run: deleteAccount })}
        </ul>`,
      )}
    </div>`;
  }
}

const themeSwitch = () =>
  html`<div class="segmented" role="group" aria-label="Theme">
    ${THEMES.map(
      ([choice, label]) => html`<button aria-pressed=${theme.choice === choice} @click=${() => (theme.choice = choice)}>${label}</button>`,
    )}
  </div>`;

/** @param {string | undefined} app */
function changePassword(app) {
  const email = session.login?.email ?? "";
  /** @param {import("../ui/form.js").Values} values */
  const submit = async ({ password, newPassword }) => {
    await api("PUT", "/me/password", { password, newPassword });
    await signIn({ email, app, password: newPassword });
    toast("The password is changed");
  };
  return formDialog({ title: "Change the password", action: "Change", submit, blame: { 403: "password" } }, [
    html`<p class="muted">This signs you out everywhere else. Devices and API keys go on.</p>`,
    passwordField("Present password"),
    newPasswordField("New password", "newPassword"),
  ]);
}

const leave = () => signOut().finally(() => go("/"));

function exportData() {
  toast("Your export is being packed");
  return download("/export");
}

async function deleteAccount() {
  const deleted = await formDialog(
    {
      title: "Delete your account?",
      action: "Delete for good",
      danger: true,
      submit: (values) => api("DELETE", "/me", values),
      blame: { 403: "password" },
    },
    [html`<p>Your dashboards and their history are erased, and your devices can no longer connect.</p>`, passwordField()],
  );
  if (!deleted) return;
  session.end();
  go("/");
  toast("Your account is deleted");
}

customElements.define("account-page", AccountPage);
