import { html } from "lit";
import { Load } from "../ui/load.js";
import { attempt } from "../ui/toast.js";

/** @typedef {string | number | null} Cursor */

/**
 * A list that the server gives a page at a time.
 * @template T
 */
export class Paged {
  #host;
  #fetch;
  /** @type {Load<{items: T[], next: Cursor}>} */
  #list;

  /**
   * @param {import("../ui/element.js").Element} host
   * @param {string} name of the answer's list
   * @param {(cursor: Cursor) => Promise<any>} fetch
   */
  constructor(host, name, fetch) {
    this.#host = host;
    this.#fetch = (/** @type {Cursor} */ cursor) => fetch(cursor).then((page) => ({ items: page[name], next: page.next }));
    this.#list = new Load(host, () => this.#fetch(null));
  }

  refresh = () => this.#list.refresh();

  async #more() {
    const shown = this.#list.value;
    const page = await this.#fetch(shown?.next ?? null);
    if (!shown || shown !== this.#list.value) return;
    this.#list.value = { items: [...shown.items, ...page.items], next: page.next };
    this.#host.requestUpdate();
  }

  /** @param {(items: T[]) => unknown} view */
  render(view) {
    const more = html`<button class="button" @click=${() => attempt(() => this.#more())}>Show more</button>`;
    return this.#list.render(({ items, next }) => [view(items), next === null ? "" : more]);
  }
}
