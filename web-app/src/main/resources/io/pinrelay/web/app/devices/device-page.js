import { html } from "lit";
import { Element } from "../ui/element.js";
import { pageHeader } from "../ui/page.js";

export default class DevicePage extends Element {
  render() {
    return html`<div class="page">${pageHeader({ title: "Device" })}</div>`;
  }
}

customElements.define("device-page", DevicePage);
