import { html } from "lit";
import { api } from "../api/client.js";
import { href } from "../shell/router.js";
import { Element } from "../ui/element.js";
import { form } from "../ui/form.js";
import { Load } from "../ui/load.js";
import { notice } from "../ui/page.js";
import { backToSignIn, emailField, entrance } from "./entrance.js";

export default class ForgotPage extends Element {
  #site = new Load(this, () => api("GET", "/site"));
  #mailedTo = "";

  /** @param {string} email */
  async #ask(email) {
    await api("POST", "/password/forgot", { email });
    this.#mailedTo = email;
    this.requestUpdate();
  }

  /** @param {boolean} sendsMail */
  #content(sendsMail) {
    if (!sendsMail) {
      return html`<p>This server sends no mail, so ask its admin for a link.</p>
        <p class="muted">If you are the admin, run this on the server:</p>
        <div class="copyable"><code>pinrelay user reset-password EMAIL</code></div>`;
    }
    return this.#mailedTo
      ? notice(`If ${this.#mailedTo} has an account, a mail is on its way. Its code works for an hour.`, "good")
      : form({ action: "Mail me a code", submit: ({ email }) => this.#ask(email), blame: { 400: "email" } }, emailField());
  }

  render() {
    return entrance(
      "Forgotten password",
      this.#site.render(({ sendsMail }) => this.#content(sendsMail)),
      [backToSignIn(), html`<a class="button quiet" href=${href("/password")}>I have a code</a>`],
    );
  }
}

customElements.define("forgot-page", ForgotPage);
