import { html } from "lit";
import { api } from "../api/client.js";
import { href } from "../shell/router.js";
import { confirm } from "../ui/dialog.js";
import { Element } from "../ui/element.js";
import { Load } from "../ui/load.js";
import { menu } from "../ui/menu.js";
import { badge, section } from "../ui/page.js";
import { toast } from "../ui/toast.js";
import { consolePage, figures, LIVE } from "./console.js";

/**
 * @typedef {object} ClusterNode
 * @property {string} name
 * @property {string} region
 * @property {"up" | "draining" | "down"} state
 * @property {boolean} silent
 * @property {number} accounts
 * @property {number} connections
 * @property {string | null} publicHost
 */

export default class ClusterPage extends Element {
  /** @type {Load<ClusterNode[]>} */
  #nodes = new Load(this, () => api("GET", "/nodes"), LIVE);

  /** @param {string} method @param {ClusterNode} node @param {string} verb @param {string} done */
  async #order(method, node, verb, done) {
    await api(method, `/nodes/${encodeURIComponent(node.name)}${verb}`);
    toast(`${node.name} ${done}`);
    this.#nodes.refresh();
  }

  /** @param {ClusterNode} node */
  async #drain(node) {
    const text = "Its accounts move to the other nodes, and their clients reconnect once. It stays empty until you resume it.";
    if (await confirm({ title: `Drain ${node.name}?`, text, action: "Drain", danger: false })) {
      await this.#order("POST", node, "/drain", "begins to drain");
    }
  }

  /** @param {ClusterNode} node */
  async #remove(node) {
    const text = "The other nodes take its accounts. Do this only if you know that it is not running.";
    if (await confirm({ title: `Declare ${node.name} dead?`, text, action: "Declare dead" })) {
      await this.#order("DELETE", node, "", "is marked down");
    }
  }

  /** @param {ClusterNode} node @param {number} allAccounts */
  #card(node, allAccounts) {
    const share = Math.round((100 * node.accounts) / Math.max(allAccounts, 1));
    const actions = menu(`Actions for ${node.name}`, [
      node.state === "up" && { label: "Drain", icon: "signOut", run: () => this.#drain(node) },
      node.state === "draining" && { label: "Resume", icon: "play", run: () => this.#order("POST", node, "/resume", "is up again") },
      node.silent && { label: "Declare dead", icon: "trash", danger: true, run: () => this.#remove(node) },
    ]);
    return html`<article class="card stack node" aria-label=${node.name}>
      <header class="cluster">
        <h3 class="grow truncate"><a href=${href(`/admin/nodes/${encodeURIComponent(node.name)}`)}>${node.name}</a></h3>
        ${stateOf(node)}${node.state === "down" ? "" : actions}
      </header>
      ${figures({ Accounts: node.accounts, Connections: node.connections })}
      <div class="share"><div .style=${`width: ${share}%`}></div></div>
      <p class="muted small">${share}% of the accounts${node.publicHost ? ` · ${node.publicHost}` : ""}</p>
    </article>`;
  }

  /** @param {ClusterNode[]} nodes */
  #cluster(nodes) {
    const total = (/** @type {"accounts" | "connections"} */ figure) => nodes.reduce((sum, node) => sum + node[figure], 0);
    const up = nodes.filter((node) => node.state === "up" && !node.silent).length;
    const regions = [...new Set(nodes.map((node) => node.region))].sort();
    const cards = (/** @type {string} */ region) =>
      nodes.filter((node) => node.region === region).map((node) => this.#card(node, total("accounts")));
    return html`<div class="card">
        ${figures({ "Nodes up": `${up} of ${nodes.length}`, Accounts: total("accounts"), Connections: total("connections") }, nodes.some(({ state, silent }) => silent || state === "down") ? "Nodes up" : "")}
      </div>
      ${regions.map((region) => section(`Region ${region}`, html`<div class="columns">${cards(region)}</div>`))}`;
  }

  render() {
    return consolePage("Cluster", this.#nodes.render((nodes) => this.#cluster(nodes)));
  }
}

/** @param {ClusterNode} node */
function stateOf({ state, silent, accounts }) {
  if (state === "down") return badge("Down", "bad");
  if (silent) return badge("Silent", "bad");
  return state === "up" ? badge("Up", "good") : badge(accounts ? "Draining" : "Drained", "warn");
}

customElements.define("cluster-page", ClusterPage);
