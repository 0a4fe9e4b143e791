import { html } from "lit";

export const logo = () => html`<div class="logo"><img src="/app/install/icon.svg" alt="" />Pinrelay</div>`;
