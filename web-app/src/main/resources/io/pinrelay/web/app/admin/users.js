// What the list of users and a user's page share.
import { html } from "lit";
import { localOnly } from "../sharing/local-only.js";
import { copyable } from "../ui/copy.js";
import { openDialog } from "../ui/dialog.js";
import { badge } from "../ui/page.js";
import { dateTime } from "../ui/time.js";

/** @typedef {{email: string, app: string, admin: boolean, disabled: boolean, invited: boolean, created: number, node: string | null}} User */

/** Nearly every account is of this app; only an import brings others. */
export const USUAL_APP = "Blynk";

/** @param {User} user */
export const badgesOf = (user) => [
  user.admin ? badge("Admin", "accent") : "",
  user.invited ? badge("Invited", "warn") : "",
  user.disabled ? badge("Disabled", "bad") : "",
];

/** @param {string} email @param {{link: string, expires: number, mailed: boolean}} code */
export const showPasswordLink = (email, { link, expires, mailed }) =>
  openDialog(
    { title: mailed ? "The code is mailed" : "Pass this link on" },
    (close) =>
      html`<p>With this link, ${email} chooses a password. It works once, until ${dateTime(expires)}.</p>
        ${copyable(link, "Copy the link")}
        ${localOnly(link)}
        <div class="form-actions"><button class="button primary" @click=${() => close()}>Done</button></div>`,
  );
