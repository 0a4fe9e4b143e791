import { html } from "lit";
import { Element } from "../ui/element.js";
import { pageHeader } from "../ui/page.js";

export default class DashboardListPage extends Element {
  render() {
    return html`<div class="page">${pageHeader({ title: "Dashboards" })}</div>`;
  }
}

customElements.define("dashboard-list-page", DashboardListPage);
