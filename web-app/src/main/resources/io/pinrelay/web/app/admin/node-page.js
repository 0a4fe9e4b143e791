import { html } from "lit";
import { api } from "../api/client.js";
import { Element } from "../ui/element.js";
import { pageHeader } from "../ui/page.js";
import { connectionList } from "./connections.js";
import { Paged } from "./paged.js";

export default class NodePage extends Element {
  name = "";

  /** @type {Paged<import("./connections.js").Connection>} */
  #connections = new Paged(this, "connections", (after) =>
    api("GET", `/nodes/${encodeURIComponent(this.name)}/connections`, undefined, { query: { after } }),
  );

  render() {
    return html`<div class="page console">
      ${pageHeader({ title: this.name, subtitle: "The clients whose accounts live here", back: "/admin" })}
      ${this.#connections.render((connections) => connectionList(connections, { owners: true }))}
    </div>`;
  }
}

customElements.define("node-page", NodePage);
