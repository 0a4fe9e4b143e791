import { html, nothing } from "lit";
import { api } from "../api/client.js";
import { signIn } from "../api/login.js";
import { session } from "../api/session.js";
import { href, query } from "../shell/router.js";
import { Element } from "../ui/element.js";
import { form } from "../ui/form.js";
import { Load } from "../ui/load.js";
import { notice } from "../ui/page.js";
import { emailField, entrance, passwordField } from "./entrance.js";

/** Takes the place of the page that was asked for, which follows at the same address. */
export default class SignInPage extends Element {
  #site = new Load(this, () => api("GET", "/site"));

  render() {
    // An imported account of another app than Blynk signs in at /#/?app=NAME.
    const app = query().get("app") ?? undefined;
    return entrance(
      "Sign in",
      [
        session.expired ? notice("Your login has ended. Sign in to go on where you were.") : nothing,
        form({ action: "Sign in", submit: ({ email, password }) => signIn({ email, password, app }), blame: { 401: "password" } }, [
          emailField(),
          passwordField(),
        ]),
      ],
      // Both links come at once, so that the first does not move from under a finger.
      this.#site.value || this.#site.error ? links(this.#site.value?.openRegistration) : nothing,
    );
  }
}

/** @param {boolean | undefined} openRegistration */
const links = (openRegistration) =>
  html`<a class="button quiet" href=${href("/forgot")}>Forgot your password?</a>
    ${openRegistration ? html`<a class="button quiet" href=${href("/register")}>Create an account</a>` : nothing}`;

customElements.define("sign-in-page", SignInPage);
