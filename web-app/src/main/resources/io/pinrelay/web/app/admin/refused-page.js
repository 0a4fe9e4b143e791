import { html } from "lit";
import { api } from "../api/client.js";
import { Element } from "../ui/element.js";
import { Load } from "../ui/load.js";
import { badge, rowText, section } from "../ui/page.js";
import { time } from "../ui/time.js";
import { consolePage, count, dotted, list, LIVE } from "./console.js";

/** @typedef {{time: number, times: number, node: string, address: string | null, transport: string, reason: string}} Refusal */

/** @type {Record<string, string>} */
const REASONS = {
  invalid_token: "Unknown token",
  wrong_password: "Wrong password",
  unknown_user: "Unknown user",
  too_many_tries: "Too many tries",
  malformed: "Malformed login",
  not_allowed: "Not allowed: no TLS, a disabled user, or closed registration",
  unavailable: "Told to try again later",
};

export default class RefusedPage extends Element {
  /** @type {Load<Refusal[]>} */
  #refusals = new Load(this, () => api("GET", "/refused-logins", undefined, { query: { limit: 200 } }), LIVE);

  render() {
    const content = this.#refusals.render((refusals) => list(refusals, row, "No login has been refused lately."));
    return consolePage("Refused", section("Refused logins", content));
  }
}

/** @param {Refusal} refusal */
const row = ({ reason, address, transport, node, times, time: at }) =>
  html`<li class="row">
    ${rowText(
      [REASONS[reason] ?? reason, " ", times > 1 ? badge(count(times, "time"), "warn") : ""],
      dotted(address ?? "Many addresses", transport, `at ${node}`),
    )}
    <span class="when">${time(at)}</span>
  </li>`;

customElements.define("refused-page", RefusedPage);
