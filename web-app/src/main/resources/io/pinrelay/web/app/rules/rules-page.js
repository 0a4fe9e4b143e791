import { html } from "lit";
import { Element } from "../ui/element.js";
import { pageHeader } from "../ui/page.js";

export default class RulesPage extends Element {
  render() {
    return html`<div class="page">${pageHeader({ title: "Rules" })}</div>`;
  }
}

customElements.define("rules-page", RulesPage);
