import { html } from "lit";
import { Element } from "../ui/element.js";
import { pageHeader } from "../ui/page.js";

export default class GuestPage extends Element {
  render() {
    return html`<div class="page">${pageHeader({ title: "Dashboard" })}</div>`;
  }
}

customElements.define("guest-page", GuestPage);
