import { html } from "lit";
import { api } from "../api/client.js";
import { confirm } from "../ui/dialog.js";
import { Element } from "../ui/element.js";
import { icon } from "../ui/icon.js";
import { Load } from "../ui/load.js";
import { badge, rowText, section } from "../ui/page.js";
import { time } from "../ui/time.js";
import { attempt, toast } from "../ui/toast.js";
import { consolePage, count, dotted, figures, list, LIVE } from "./console.js";

/** @typedef {{kind: string, due: number, later: number, held: number, dead: number, oldest: number | null}} Queue */
/** @typedef {{time: number, id: string, email: string | null, kind: string, summary: string, reason: string}} DeadJob */

/** @type {Record<string, string>} */
const KINDS = { mail: "Mail", push: "Push", webhook: "Webhooks", tweet: "Tweets", sms: "SMS" };

/** Old firmware may ask for these, but few servers ever see one. */
const RARE = ["tweet", "sms"];

export default class JobsPage extends Element {
  /** @type {Load<[Queue[], DeadJob[]]>} */
  #jobs = new Load(this, () => Promise.all([api("GET", "/jobs"), api("GET", "/jobs/dead")]), LIVE);

  /** @param {{ids: string[]} | {kind: string}} which */
  #retry(which) {
    return attempt(async () => {
      const { queued } = await api("POST", "/jobs/retry", which);
      toast(`${count(queued, "job")} queued again`);
      this.#jobs.refresh();
    });
  }

  /** @param {Queue} queue */
  async #retryAll({ kind, dead }) {
    const text = "They are sent however old they are.";
    if (await confirm({ title: `Retry ${count(dead, "dead job")}?`, text, action: "Retry", danger: false })) this.#retry({ kind });
  }

  /** @param {Queue} queue */
  #queue(queue) {
    const name = KINDS[queue.kind] ?? queue.kind;
    return html`<article class="card stack node" aria-label=${name}>
      <header class="cluster">
        <h3 class="grow">${name}</h3>
        ${queue.dead ? html`<button class="button quiet" @click=${() => this.#retryAll(queue)}>Retry the dead</button>` : ""}
      </header>
      ${figures({ Due: queue.due, Running: queue.held, Later: queue.later, Dead: queue.dead }, queue.dead ? "Dead" : "")}
      ${queue.oldest ? html`<p class="muted small">The oldest was queued ${time(queue.oldest)}.</p>` : ""}
    </article>`;
  }

  /** @param {DeadJob} job */
  #dead(job) {
    return html`<li class="row">
      ${rowText([badge(KINDS[job.kind] ?? job.kind, "bad"), " ", job.summary], html`<div>${job.reason}</div>${dotted(job.email, time(job.time))}`)}
      <button class="icon-button" aria-label="Retry" title="Retry" @click=${() => this.#retry({ ids: [job.id] })}>${icon("refresh")}</button>
    </li>`;
  }

  render() {
    const inUse = (/** @type {Queue} */ queue) => !RARE.includes(queue.kind) || queue.oldest || queue.dead;
    return consolePage(
      "Jobs",
      this.#jobs.render(([queues, dead]) => [
        section("Queues", html`<div class="columns">${queues.filter(inUse).map((queue) => this.#queue(queue))}</div>`),
        section("Given up on", list(dead, (job) => this.#dead(job), "No job has been given up on.")),
      ]),
    );
  }
}

customElements.define("jobs-page", JobsPage);
