import { nothing } from "lit";
import { api } from "../api/client.js";
import { signIn } from "../api/login.js";
import { go } from "../shell/router.js";
import { Element } from "../ui/element.js";
import { field, form } from "../ui/form.js";
import { backToSignIn, entrance, newPasswordField } from "./entrance.js";

/** Where the link of an invitation or a reset leads. */
export default class PasswordPage extends Element {
  code = "";

  /** @param {import("../ui/form.js").Values} values */
  async #choose({ code = this.code, password }) {
    const { email, app } = await api("POST", "/password/reset", { code, password });
    await signIn({ email, app, password });
    go("/", { replace: true });
  }

  render() {
    return entrance(
      "Choose a password",
      form({ action: "Set the password", submit: (values) => this.#choose(values), blame: { 403: "code" } }, [
        this.code ? nothing : field({ label: "Code", name: "code", required: true, autocomplete: "one-time-code" }),
        newPasswordField("New password"),
      ]),
      backToSignIn(),
    );
  }
}

customElements.define("password-page", PasswordPage);
