import { html } from "lit";
import { Element } from "../ui/element.js";
import { pageHeader } from "../ui/page.js";

export default class DeviceListPage extends Element {
  render() {
    return html`<div class="page">${pageHeader({ title: "Devices" })}</div>`;
  }
}

customElements.define("device-list-page", DeviceListPage);
