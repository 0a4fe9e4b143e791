// The frame around every page: it follows the URL and the login, and shows the page that they call for.
import { html, nothing } from "lit";
import { session } from "../api/session.js";
import { Element } from "../ui/element.js";
import { emptyState, pageHeader, spinner } from "../ui/page.js";
import { navigation } from "./navigation.js";
import { outageBanner, recoverFromFailedImport, watchServer } from "./outage.js";
import { currentPath, href, match } from "./router.js";
import { routes, signIn } from "./routes.js";

class AppShell extends Element {
  /** @type {unknown} */
  #page = spinner();
  /** @type {string | undefined} */
  #section;
  /** The address and the user that the page was made for. */
  #shown = "";

  connectedCallback() {
    super.connectedCallback();
    addEventListener("hashchange", () => this.#follow());
    session.addEventListener("change", () => this.#follow());
    session.addEventListener("store", () => this.requestUpdate());
    watchServer(() => this.requestUpdate());
    this.#follow();
  }

  async #follow() {
    this.requestUpdate();
    const wanted = `${location.hash} ${session.token}`;
    if (wanted === this.#shown) return;
    const first = !this.#shown;
    this.#shown = wanted;

    const path = currentPath();
    const asked = routes.find((route) => match(route.path, path));
    const route = asked?.section && !session.token ? signIn : asked;
    const page = route ? await open(route, path) : notFound();
    if (wanted !== this.#shown) return;
    this.#page = page;
    this.#section = route?.section;
    this.requestUpdate();
    await this.updateComplete;
    scrollTo(0, 0);
    // So that a keyboard and a screen reader go on from the new page, not from the link that led there.
    if (!first) this.querySelector("main")?.focus({ preventScroll: true });
  }

  render() {
    const { login } = session;
    return html`${login && this.#section ? navigation(this.#section, login.admin) : nothing}
      <main tabindex="-1">${outageBanner()}${this.#page}</main>`;
  }
}

/** @param {import("./routes.js").Route} route @param {string} path */
async function open(route, path) {
  try {
    const { default: Page } = await route.load();
    return Object.assign(new Page(), match(route.path, path));
  } catch (error) {
    await recoverFromFailedImport(error);
    const actions = html`<button class="button primary" @click=${() => location.reload()}>Reload</button>`;
    return deadEnd("Not loaded", { icon: "offline", title: "This page could not be loaded", actions });
  }
}

function notFound() {
  const actions = html`<a class="button primary" href=${href("/")}>Go to your dashboards</a>`;
  return deadEnd("Not found", { icon: "search", title: "There is no such page", actions });
}

/** @param {string} title @param {Parameters<typeof emptyState>[0]} state */
const deadEnd = (title, state) => html`<div class="page">${pageHeader({ title })}${emptyState(state)}</div>`;

customElements.define("app-shell", AppShell);
