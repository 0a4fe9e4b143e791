// The base of every element in the app.
//
//   useStyles(import.meta.url, "lamp.css");
//   export default class LampPage extends Element { render() { return html`<div class="page">…</div>`; } }
//   customElements.define("lamp-page", LampPage);
//
// The content security policy forbids style attributes, and so Lit's styleMap. Bind the property: .style=${`--x: ${x}`}.
import { LitElement } from "lit";

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();
let sheetsOnTheirWay = 0;

/**
 * Adds a style sheet to the document, once. Elements wait for it before they first draw.
 * @param {string} base the calling module's `import.meta.url`
 * @param {string} name relative to it; a library's is `import.meta.resolve("uplot/dist/uPlot.min.css")`
 */
export function useStyles(base, name) {
  const { href } = new URL(name, base);
  if (!sheets.has(href)) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    sheetsOnTheirWay++;
    sheets.set(href, new Promise((done) => (link.onload = link.onerror = done)).then(() => sheetsOnTheirWay--));
    document.head.append(link);
  }
  return sheets.get(href);
}

/** Renders into the light DOM, where the shared styles apply and labels find their fields. */
export class Element extends LitElement {
  #connection = new AbortController();

  /** Aborts when the element leaves the page: pass it to `addEventListener` and `api`. */
  get whileConnected() {
    return this.#connection.signal;
  }

  connectedCallback() {
    if (this.#connection.signal.aborted) this.#connection = new AbortController();
    super.connectedCallback();
  }

  disconnectedCallback() {
    this.#connection.abort();
    super.disconnectedCallback();
  }

  createRenderRoot() {
    return this;
  }

  scheduleUpdate() {
    if (this.hasUpdated || sheetsOnTheirWay === 0) return super.scheduleUpdate();
    return Promise.all(sheets.values()).then(() => super.scheduleUpdate());
  }
}
