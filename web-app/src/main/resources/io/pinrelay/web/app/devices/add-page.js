import { html } from "lit";
import { Element } from "../ui/element.js";
import { pageHeader } from "../ui/page.js";

export default class AddDevicePage extends Element {
  render() {
    return html`<div class="page">${pageHeader({ title: "Add a device" })}</div>`;
  }
}

customElements.define("add-device-page", AddDevicePage);
