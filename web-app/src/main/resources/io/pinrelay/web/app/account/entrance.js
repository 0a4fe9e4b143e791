// What the pages before the sign-in have in common.
import { html } from "lit";
import { logo } from "../shell/logo.js";
import { href } from "../shell/router.js";
import { useStyles } from "../ui/element.js";
import { field } from "../ui/form.js";
import { pageHeader } from "../ui/page.js";

useStyles(import.meta.url, "account.css");

/** @param {string} title @param {unknown} content @param {unknown} [links] */
export const entrance = (title, content, links) =>
  html`<div class="entrance page">
    ${logo()}
    <div class="card stack">${pageHeader({ title })}${content}</div>
    <div class="cluster">${links}</div>
  </div>`;

export const emailField = (value = "") =>
  field({ label: "E-mail address", name: "email", type: "email", value, required: true, autocomplete: "username" });

export const passwordField = (label = "Password") =>
  field({ label, name: "password", type: "password", required: true, autocomplete: "current-password" });

export const newPasswordField = (label = "Password", name = "password") =>
  field({
    label,
    name,
    type: "password",
    hint: "At least 8 characters.",
    required: true,
    minlength: 8,
    maxlength: 500,
    autocomplete: "new-password",
  });

export const backToSignIn = () => html`<a class="button quiet" href=${href("/")}>Back to the sign-in</a>`;
