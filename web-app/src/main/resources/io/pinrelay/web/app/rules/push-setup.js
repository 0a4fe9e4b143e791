// The steps that connect a phone to an account's pushes, by way of ntfy.
import { html, nothing } from "lit";
import { api } from "../api/client.js";
import { copyable } from "../ui/copy.js";
import { formDialog } from "../ui/dialog.js";
import { field } from "../ui/form.js";

const PUBLIC_SERVER = "https://ntfy.sh";

/** Its name is all that protects a public topic, so it must not be guessable. */
function freshTopic() {
  const letters = crypto.getRandomValues(new Uint8Array(16));
  return `${PUBLIC_SERVER}/pinrelay-${Array.from(letters, (letter) => (letter % 32).toString(32)).join("")}`;
}

/** Tells whether it was saved. @param {{url: string, hasToken: boolean} | null} topic the present one */
export function setUpPush(topic) {
  const value = topic?.url ?? freshTopic();
  let address = value;
  const submit = (/** @type {Record<string, string>} */ { url, token }) =>
    api("PUT", "/notifications/channels/push", { url: url.trim(), token: token.trim() || undefined });
  return formDialog({ title: "Push to your phone", action: "Save", submit, blame: { 400: "url" } }, (/** @type {() => void} */ redraw) => {
    const [, server, name] = /^(https?:\/\/.+)\/([\w-]+)\/?(\?.*)?$/.exec(address.trim()) ?? [];
    const onInput = (/** @type {string} */ typed) => {
      address = typed;
      redraw();
    };
    const tokenHint = topic?.hasToken ? "Enter it again, or the stored one is dropped." : "Only for a protected topic.";
    return html`<ol class="push-steps">
      <li>
        <h3>Install the free ntfy app</h3>
        <p class="muted small">It is in the App Store, Google Play and F-Droid.</p>
      </li>
      <li>
        <h3>Keep or change this topic</h3>
        ${field({ label: "Topic address", name: "url", type: "url", value, required: true, onInput, hint: "Anyone who knows it can read your pushes." })}
        ${field({ label: "Access token", name: "token", type: "password", autocomplete: "new-password", hint: tokenHint })}
      </li>
      <li>
        <h3>Subscribe to it in the app</h3>
        <p class="muted small">Tap + and enter the topic's name${server && server !== PUBLIC_SERVER ? `, with ${server} as its server` : ""}.</p>
        ${name ? copyable(name, "Copy the topic's name") : nothing}
      </li>
    </ol>`;
  });
}
