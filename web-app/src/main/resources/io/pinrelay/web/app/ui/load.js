// What an element fetches, with its spinner, its error and its second try.
//
//   #keys = new Load(this, () => api("GET", "/me/keys"));
//   render() { return this.#keys.render((keys) => html`…`); }
//
// It fetches when the element joins the page, when the server is back after an outage, and at each `refresh()`.
import { html } from "lit";
import { messageOf, server } from "../api/client.js";
import { emptyState, spinner } from "./page.js";

/** @template T */
export class Load {
  /** @type {T | undefined} */
  value;
  /** @type {unknown} */
  error;
  #host;
  #fetch;
  #every;
  #timer = 0;
  #round = 0;

  /**
   * @param {import("./element.js").Element} host
   * @param {() => Promise<T>} fetch
   * @param {{every?: number}} options `every` fetches again after so many milliseconds, while the tab can be seen
   */
  constructor(host, fetch, { every } = {}) {
    this.#host = host;
    this.#fetch = fetch;
    this.#every = every;
    host.addController(this);
  }

  hostConnected() {
    const whileConnected = { signal: this.#host.whileConnected };
    server.addEventListener("change", () => server.reachable && this.error && this.refresh(), whileConnected);
    if (this.#every) document.addEventListener("visibilitychange", () => document.hidden || this.refresh(), whileConnected);
    this.refresh();
  }

  hostDisconnected() {
    this.#round++;
    clearTimeout(this.#timer);
  }

  /** What is shown stays until the answer comes. Of two calls, the later one counts. */
  refresh = async () => {
    const round = ++this.#round;
    clearTimeout(this.#timer);
    const outcome = await this.#fetch().then(
      (value) => ({ value, error: undefined }),
      (error) => ({ error }),
    );
    if (round !== this.#round) return;
    Object.assign(this, outcome);
    this.#host.requestUpdate();
    if (this.#every && this.#host.isConnected && !document.hidden) this.#timer = setTimeout(this.refresh, this.#every);
  };

  /** @param {(value: T) => unknown} view */
  render(view) {
    const retry = html`<button class="button" @click=${this.refresh}>Try again</button>`;
    if (this.value !== undefined) {
      const stale = () =>
        html`<div class="notice warn" role="status">
          <span class="grow">This may be out of date. ${messageOf(this.error)}</span>${retry}
        </div>`;
      return [this.error && server.reachable ? stale() : "", view(this.value)];
    }
    if (!this.error) return spinner();
    const text = messageOf(this.error);
    return emptyState({ icon: "warning", tone: "warn", title: "This could not be loaded", text, actions: retry });
  }
}
