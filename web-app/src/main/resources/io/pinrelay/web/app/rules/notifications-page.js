// Where notifications go, a test of each way, and what became of those that were sent.
import { html, nothing } from "lit";
import { api, messageOf } from "../api/client.js";
import { session } from "../api/session.js";
import { confirm } from "../ui/dialog.js";
import { Element, useStyles } from "../ui/element.js";
import { icon } from "../ui/icon.js";
import { Load } from "../ui/load.js";
import { menu } from "../ui/menu.js";
import { badge, emptyState, notice, pageHeader } from "../ui/page.js";
import { time } from "../ui/time.js";
import { setUpPush } from "./push-setup.js";

useStyles(import.meta.url, "rules.css");

/** @typedef {{ready: boolean, problem?: string, handedOff: boolean}} Channel */
/** @typedef {{push: Channel, mail: Channel, topic: {url: string, hasToken: boolean} | null}} Channels */
/** @typedef {{outcome: string, detail: string}} Outcome */
/** @typedef {Outcome & {time: number, kind: string, summary: string, times: number}} Entry */

/** @type {Record<string, import("../ui/page.js").Tone>} */
const TONES = { sent: "good", "handed off": "good", retrying: "warn", failed: "bad", "not sent": "bad" };

/** @type {Record<string, [string, import("../ui/icon.js").IconName]>} */
const KINDS = { push: ["Push", "bell"], mail: ["Mail", "mail"], webhook: ["Webhook", "link"], tweet: ["Tweet", "share"], sms: ["SMS", "share"] };

/** @param {string} text */
const capital = (text) => text[0].toUpperCase() + text.slice(1);

export default class NotificationsPage extends Element {
  /** @type {Load<Channels>} */
  #channels = new Load(this, () => api("GET", "/notifications/channels"));
  /** @type {Load<Entry[]>} */
  #log = new Load(this, () => api("GET", "/notifications/log"), { every: 5000 });
  /** Each channel's last test, which is null while it runs. @type {Map<string, Outcome | null>} */
  #tests = new Map();

  render() {
    return html`<div class="page">
      ${pageHeader({ title: "Notifications" })}
      ${this.#channels.render((channels) => html`<div class="channels">${this.#push(channels)}${this.#mail(channels.mail)}</div>`)}
      <section class="rule-section" aria-label="Delivery log">
        <h2>Delivery log</h2>
        ${this.#log.render((log) => (log.length > 0 ? html`<ul class="card list">${log.map(entry)}</ul>` : nothingSent()))}
      </section>
    </div>`;
  }

  /** @param {Channels} channels */
  #push({ push, topic }) {
    const setUp = async () => (await setUpPush(topic)) && this.#topicChanged();
    const remove = async () => {
      if (!(await confirm({ title: "Stop sending pushes?", text: "Your rules can then no longer notify your phone.", action: "Stop" }))) return;
      await api("DELETE", "/notifications/channels/push");
      this.#topicChanged();
    };
    if (!topic) {
      const text = push.ready ? "This server delivers them for you." : "Get alarms on your phone with the free ntfy app. It takes a minute.";
      return this.#card("push", push, text, html`<button class="button ${push.ready ? "" : "primary"}" @click=${setUp}>Set up push</button>`);
    }
    const more = menu("Actions for push", [
      { label: "Change the topic", icon: "edit", run: setUp },
      { label: "Stop sending pushes", icon: "trash", danger: true, run: remove },
    ]);
    return this.#card("push", push, html`To <code>${topic.url}</code>${topic.hasToken ? ", with a token" : ""}`, more);
  }

  #topicChanged() {
    this.#tests.delete("push");
    this.#channels.refresh();
  }

  /** @param {Channel} mail */
  #mail(mail) {
    const missing = html`This server cannot send mail until its operator sets <code>PINRELAY_SMTP_URL</code>.`;
    return this.#card("mail", mail, mail.ready ? `To ${session.login?.email}` : missing, nothing);
  }

  /** @param {string} kind @param {Channel} channel @param {unknown} text @param {unknown} actions */
  #card(kind, { ready }, text, actions) {
    const [title, symbol] = KINDS[kind];
    const test = this.#tests.get(kind);
    const tester = html`<button class="button" aria-busy=${test === null} @click=${() => this.#test(kind)}>Send a test</button>`;
    return html`<section class="card channel" aria-label=${title}>
      <div class="cluster">
        <span class="avatar ${ready ? "accent" : ""}">${icon(symbol)}</span>
        <h2 class="grow">${title}</h2>
        ${ready ? badge("Ready", "good") : badge("Not set up")}
      </div>
      <p class="muted">${text}</p>
      ${ready || actions !== nothing ? html`<div class="cluster channel-actions">${ready ? tester : nothing}${actions}</div>` : nothing}
      <div class="channel-test" aria-live="polite">${test ? verdict(test) : nothing}</div>
    </section>`;
  }

  /** @param {string} kind */
  async #test(kind) {
    if (this.#tests.get(kind) === null) return;
    this.#tests.set(kind, null);
    this.requestUpdate();
    const failed = (/** @type {unknown} */ error) => ({ outcome: "failed", detail: messageOf(error) });
    this.#tests.set(kind, await api("POST", `/notifications/channels/${kind}/test`).catch(failed));
    this.requestUpdate();
    this.#log.refresh();
  }
}

/** @param {Outcome} test */
const verdict = ({ outcome, detail }) =>
  TONES[outcome] === "good" ? notice(`The test was ${outcome}.`, "good") : notice(`The test did not get through. ${messageOf(detail)}`, "bad");

const nothingSent = () =>
  html`<div class="card">
    ${emptyState({ icon: "bell", title: "Nothing has been sent yet", text: "Each push, mail and webhook call shows here, with what became of it." })}
  </div>`;

/** @param {Entry} entry */
function entry({ time: at, kind, summary, outcome, detail, times }) {
  const [title, symbol] = KINDS[kind] ?? [kind, "bell"];
  return html`<li class="row delivery">
    <span class="avatar">${icon(symbol)}</span>
    <div class="grow">
      <p>${summary}</p>
      <p class="muted small">${title} · ${time(at)}${times > 1 ? ` · ${times} times` : ""}${detail ? ` · ${detail}` : ""}</p>
    </div>
    ${badge(capital(outcome), TONES[outcome])}
  </li>`;
}

customElements.define("notifications-page", NotificationsPage);
