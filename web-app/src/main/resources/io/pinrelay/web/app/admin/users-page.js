import { html } from "lit";
import { newPasswordField } from "../account/entrance.js";
import { api } from "../api/client.js";
import { href } from "../shell/router.js";
import { formDialog } from "../ui/dialog.js";
import { Element } from "../ui/element.js";
import { field, toggle } from "../ui/form.js";
import { icon } from "../ui/icon.js";
import { rowText } from "../ui/page.js";
import { time } from "../ui/time.js";
import { toast } from "../ui/toast.js";
import { consolePage, dotted, list } from "./console.js";
import { Paged } from "./paged.js";
import { badgesOf, showPasswordLink, USUAL_APP } from "./users.js";

/** @typedef {import("./users.js").User} User */

const TYPING_PAUSE_MS = 200;
const ABOUT_THE_ADDRESS = { 400: "email", 409: "email" };

const addressField = () => field({ label: "E-mail address", name: "email", type: "email", required: true, autofocus: true });
const adminToggle = () => toggle({ label: "Admin", name: "admin" });

export default class UsersPage extends Element {
  #search = "";
  /** The timer of a search whose answer is not shown yet. */
  #typing = 0;

  /** @type {Paged<User>} */
  #users = new Paged(this, "users", (after) => api("GET", "/users", undefined, { query: { search: this.#search || null, after } }));

  /** @param {Event} event */
  #searchFor(event) {
    this.#search = /** @type {HTMLInputElement} */ (event.target).value.trim();
    clearTimeout(this.#typing);
    const typing = (this.#typing = setTimeout(async () => {
      await this.#users.refresh();
      if (this.#typing === typing) this.#typing = 0;
      this.requestUpdate();
    }, TYPING_PAUSE_MS));
    this.requestUpdate();
  }

  async #invite() {
    /** @param {import("../ui/form.js").Values} values */
    const submit = async (values) => ({ email: values.email, code: await api("POST", "/invitations", values) });
    const invited = await formDialog({ title: "Invite a user", action: "Invite", submit, blame: ABOUT_THE_ADDRESS }, [
      addressField(),
      adminToggle(),
    ]);
    if (!invited) return;
    this.#users.refresh();
    showPasswordLink(invited.email, invited.code);
  }

  async #add() {
    const user = await formDialog(
      { title: "Add a user", action: "Add", submit: (values) => api("POST", "/users", values), blame: ABOUT_THE_ADDRESS },
      [addressField(), newPasswordField(), adminToggle()],
    );
    if (!user) return;
    this.#users.refresh();
    toast(`${user.email} is added`);
  }

  render() {
    return consolePage(
      "Users",
      html`<div class="cluster">
          <input class="input search" type="search" aria-label="Search" placeholder="Start of an address, or @domain" maxlength="300" @input=${this.#searchFor} />
          <button class="button" @click=${this.#add}>${icon("add")}Add</button>
          <button class="button primary" @click=${this.#invite}>${icon("mail")}Invite</button>
        </div>
        <div class="stack" aria-busy=${!!this.#typing}>${this.#users.render((users) => list(users, row, "No address fits."))}</div>`,
    );
  }
}

/** @param {User} user */
function row(user) {
  const other = user.app !== USUAL_APP;
  const path = `/admin/users/${encodeURIComponent(user.email)}${other ? `?app=${encodeURIComponent(user.app)}` : ""}`;
  return html`<li>
    <a class="row" href=${href(path)}>
      ${rowText([user.email, " ", badgesOf(user)], dotted(other && user.app, html`Joined ${time(user.created)}`, user.node && `on ${user.node}`))}
      ${icon("next")}
    </a>
  </li>`;
}

customElements.define("users-page", UsersPage);
