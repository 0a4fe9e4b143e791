import { html } from "lit";

export const logo = () =>
  html`<div class="logo"><img src=${new URL("icons/icon.svg", import.meta.url).href} alt="" />Pinrelay</div>`;
