// Every dashboard's rules, each as a sentence with a switch.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { api } from "../api/client.js";
import { nameOf } from "../dashboard/name.js";
import { href } from "../shell/router.js";
import { confirm } from "../ui/dialog.js";
import { Element, useStyles } from "../ui/element.js";
import { icon } from "../ui/icon.js";
import { Load } from "../ui/load.js";
import { menu } from "../ui/menu.js";
import { emptyState, notice, pageHeader, spinner } from "../ui/page.js";
import { attempt } from "../ui/toast.js";
import { editRule, newRule } from "./editor.js";
import { inPlainWords } from "./problems.js";
import { actionsOf, sentence, sortOf } from "./sentence.js";
import { changeRule, readSections } from "./store.js";
import { SORTS } from "./triggers.js";

useStyles(import.meta.url, "rules.css");

const WHAT_FOR = "A rule notifies you, sets a pin or calls a web address. It runs on the server, also while this app is closed.";

/** @typedef {import("./store.js").Section} Section */
/** @typedef {import("./sentence.js").Rule} Rule */

/** @param {Rule} rule */
const pushes = (rule) => rule.isActive && (sortOf(rule) === "alarm" || actionsOf(rule).some(({ type }) => type === "NOTIFY"));

export default class RulesPage extends Element {
  #sections = new Load(this, readSections, { every: 30_000 });
  #channels = new Load(this, () => api("GET", "/notifications/channels"));
  /** The rules whose switches are on their way to the server. @type {Set<Rule>} */
  #switching = new Set();

  render() {
    // The channels may bring a notice, which must not push the rules from under a finger.
    const known = this.#channels.value || this.#channels.error;
    return html`<div class="page">${pageHeader({ title: "Rules" })} ${known ? this.#sections.render((sections) => this.#all(sections)) : spinner()}</div>`;
  }

  /** @param {Section[]} sections */
  #all(sections) {
    if (sections.length === 0) return emptyState({ icon: "rule", title: "No rules yet", text: WHAT_FOR, actions: addDevice("primary") });
    const unheard = this.#channels.value?.push.ready === false && sections.some(({ rules }) => rules.some(pushes));
    return html`${unheard ? notice(html`Your rules cannot notify you yet. <a href=${href("/notifications")}>Set&nbsp;up&nbsp;push</a>`, "warn") : nothing}
    ${sections.map((section) => this.#section(section, sections.length === 1))}`;
  }

  /** Shows how it went, and then what the server has. @param {() => unknown} work @param {string} [done] */
  async #run(work, done) {
    await attempt(work, done);
    await this.#sections.refresh();
  }

  /** @param {Section} section @param {boolean} alone */
  #section(section, alone) {
    const { model, rules } = section;
    const add = (/** @type {string} */ look) =>
      model.devices.length === 0
        ? addDevice(look)
        : html`<button class="button ${look}" @click=${() => this.#run(() => newRule(section))}>${icon("add")}New rule</button>`;
    if (alone && rules.length === 0) return emptyState({ icon: "rule", title: "No rules yet", text: WHAT_FOR, actions: add("primary") });
    const start = () => this.#run(() => api("POST", `/dashboards/${model.id}/start`));
    const stopped = html`<div class="cluster">
      <span class="grow">This dashboard is stopped, so its rules do not run.</span><button class="button" @click=${start}>Start it</button>
    </div>`;
    return html`<section class="rule-section" aria-label=${nameOf(model)}>
      <div class="cluster"><h2 class="grow truncate">${nameOf(model)}</h2>${add("")}</div>
      ${model.isActive || rules.length === 0 ? nothing : notice(stopped, "warn")}
      ${rules.length === 0
        ? html`<p class="card muted">No rules yet.</p>`
        : html`<ul class="card list">${repeat(rules, ({ id }) => id, (rule) => this.#row(rule, model))}</ul>`}
    </section>`;
  }

  /** @param {Rule} rule @param {Section["model"]} model */
  #row(rule, model) {
    const id = `rule-${model.id}-${rule.id}`;
    const message = actionsOf(rule).find((action) => action.message)?.message;
    const on = rule.isActive !== this.#switching.has(rule);
    const edit = () => this.#run(() => editRule(rule, model));
    const remove = async () => {
      if (!(await confirm({ title: "Delete this rule?", text: html`${sentence(rule, model)}.`, action: "Delete" }))) return;
      await this.#run(() => changeRule(model.id, rule), "Rule deleted");
    };
    return html`<li class="row rule ${on ? "" : "muted"}">
      <span class="avatar ${rule.problem ? "warn" : on ? "accent" : ""}">${icon(SORTS[sortOf(rule)].icon)}</span>
      <button class="grow rule-text" @click=${edit}>
        <span id=${id}>${sentence(rule, model)}</span>
        ${message || rule.label ? html`<span class="muted small truncate">${message ? `“${message}”` : rule.label}</span>` : nothing}
        ${rule.problem ? html`<span class="small rule-problem">It cannot run: ${inPlainWords(rule.problem)}.</span>` : nothing}
      </button>
      <input type="checkbox" role="switch" class="switch" aria-labelledby=${id} .checked=${live(on)} @change=${() => this.#flip(rule, model.id)} />
      ${menu("Actions for the rule", [
        { label: "Edit", icon: "edit", run: edit },
        { label: "Delete", icon: "trash", danger: true, run: remove },
      ])}
    </li>`;
  }

  /** @param {Rule} rule @param {number} dashboard */
  async #flip(rule, dashboard) {
    this.requestUpdate();
    if (this.#switching.has(rule)) return;
    this.#switching.add(rule);
    await this.#run(() => changeRule(dashboard, rule, { ...rule, isActive: !rule.isActive }));
    this.#switching.delete(rule);
    this.requestUpdate();
  }
}

/** @param {string} look */
const addDevice = (look) => html`<a class="button ${look}" href=${href("/devices/new")}>Add a device first</a>`;

customElements.define("rules-page", RulesPage);
