// <sketch-view .device .concealed>: the sketches, filled in. A concealed token is still in what is copied.
import { html, nothing } from "lit";
import { api } from "../api/client.js";
import { copyButton } from "../ui/copy.js";
import { Element } from "../ui/element.js";
import { field, toggle } from "../ui/form.js";
import { Load } from "../ui/load.js";
import { notice } from "../ui/page.js";
import { HOST, addressOf, isLoopback } from "./address.js";
import { nameOf } from "./device.js";
import { sketches, stepsOf } from "./sketches.js";

/** They hold for the next device too. */
const choices = { sketch: sketches[0], host: "", tls: false };

class SketchView extends Element {
  static properties = { device: { attribute: false }, concealed: { attribute: false } };

  #address = new Load(this, async () => addressOf(await api("GET", "/address")));
  #typedBefore = choices.host;

  constructor() {
    super();
    /** @type {{name?: string, token: string}} */
    this.device = { token: "" };
    this.concealed = false;
  }

  render() {
    return this.#address.render(({ host, plainPort, tlsPort }) => {
      const local = isLoopback(host);
      const tls = !plainPort || (choices.tls && !!tlsPort);
      const blanks = {
        name: nameOf(this.device),
        token: this.device.token,
        host: local && HOST.test(choices.host) ? choices.host : host,
        port: Number(tls ? tlsPort : plainPort),
        tls,
      };
      const shown = stepsOf(choices.sketch, this.concealed ? { ...blanks, token: "HIDDEN_TOKEN" } : blanks);
      return html`<div class="segmented" role="group" aria-label="Kind of device">${sketches.map((sketch) => this.#tab(sketch))}</div>
        ${local ? this.#otherHost(blanks.host) : nothing}
        ${stepsOf(choices.sketch, blanks).map(({ code }, index) => step(shown[index], code))}
        ${this.concealed ? html`<p class="muted small">The copy button fills the token in.</p>` : nothing}
        ${plainPort && tlsPort ? this.#encryption() : nothing}`;
    });
  }

  /** @param {import("./sketches.js").Sketch} sketch */
  #tab(sketch) {
    return html`<button aria-pressed=${sketch === choices.sketch} @click=${() => this.#choose({ sketch })}>${sketch.title}</button>`;
  }

  /** @param {string} host the one in use */
  #otherHost(host) {
    const warning = choices.sketch.onBoard
      ? notice(`A board cannot use ${host}, which means “this machine”. Enter the server’s address on your network.`, "warn")
      : notice(`${host} works only on the server’s own machine. For any other, enter the server’s address on your network.`);
    const malformed = choices.host && !HOST.test(choices.host);
    return html`${isLoopback(host) ? warning : nothing}
    ${field({
      label: "The server’s address",
      name: "host",
      value: this.#typedBefore,
      placeholder: "Such as 192.168.1.20",
      hint: malformed ? "Enter a name or an IP address alone, without http:// or a port." : undefined,
      onInput: (text) => this.#choose({ host: text.trim() }),
    })}`;
  }

  #encryption() {
    const hint = "Without it, the token can be read on its way. Use it outside your own network.";
    return toggle({ label: "Encrypt with TLS", name: "tls", value: choices.tls, hint, onInput: (tls) => this.#choose({ tls }) });
  }

  /** @param {Partial<typeof choices>} choice */
  #choose(choice) {
    Object.assign(choices, choice);
    this.requestUpdate();
  }
}

/** @param {import("./sketches.js").Step} shown @param {string} copied */
const step = ({ about, code }, copied) =>
  html`<figure class="sketch">
    <figcaption><span class="grow small">${about}</span>${copyButton(copied, "Copy the code")}</figcaption>
    <pre tabindex="0" translate="no">${code}</pre>
  </figure>`;

customElements.define("sketch-view", SketchView);
