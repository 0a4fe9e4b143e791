import { html } from "lit";
import { api } from "../api/client.js";
import { session } from "../api/session.js";
import { Element } from "../ui/element.js";
import { field, form } from "../ui/form.js";
import { pageHeader } from "../ui/page.js";

export default class SignInPage extends Element {
  /** @param {import("../ui/form.js").Values} values */
  async #signIn({ email, password }) {
    const { token } = await api("POST", "/login", { email, password });
    const me = await api("GET", "/me", undefined, { headers: { Authorization: `Bearer ${token}` } });
    session.begin({ token, email: me.email, admin: me.admin });
  }

  render() {
    return html`<div class="page narrow">
      ${pageHeader({ title: "Sign in" })}
      ${form({ action: "Sign in", submit: (values) => this.#signIn(values) }, [
        field({ label: "E-mail address", name: "email", type: "email", required: true }),
        field({ label: "Password", name: "password", type: "password", required: true }),
      ])}
    </div>`;
  }
}

customElements.define("sign-in-page", SignInPage);
