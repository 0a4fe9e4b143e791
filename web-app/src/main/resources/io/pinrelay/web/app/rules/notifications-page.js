import { html } from "lit";
import { Element } from "../ui/element.js";
import { pageHeader } from "../ui/page.js";

export default class NotificationsPage extends Element {
  render() {
    return html`<div class="page">${pageHeader({ title: "Notifications" })}</div>`;
  }
}

customElements.define("notifications-page", NotificationsPage);
