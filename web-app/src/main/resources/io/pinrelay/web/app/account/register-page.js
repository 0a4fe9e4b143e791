import { html } from "lit";
import { api } from "../api/client.js";
import { signIn } from "../api/login.js";
import { go } from "../shell/router.js";
import { Element } from "../ui/element.js";
import { form } from "../ui/form.js";
import { Load } from "../ui/load.js";
import { backToSignIn, emailField, entrance, newPasswordField } from "./entrance.js";

export default class RegisterPage extends Element {
  #site = new Load(this, () => api("GET", "/site"));

  render() {
    const content = this.#site.render(({ openRegistration }) =>
      openRegistration
        ? form({ action: "Create the account", submit: register, blame: { 400: "email", 409: "email" } }, [
            emailField(),
            newPasswordField(),
          ])
        : html`<p>Registration is closed on this server. Ask its admin for an invitation.</p>`,
    );
    return entrance("Create an account", content, backToSignIn());
  }
}

/** @param {import("../ui/form.js").Values} values */
async function register({ email, password }) {
  await api("POST", "/register", { email, password });
  await signIn({ email, password });
  go("/", { replace: true });
}

customElements.define("register-page", RegisterPage);
