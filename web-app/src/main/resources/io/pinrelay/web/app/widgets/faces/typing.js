// The text of a field that both a person and a device write to. What the person has typed stays until it is sent.
export class Typing {
  /** @type {string | undefined} */
  #typed;
  /** Whether the person has typed since the last try to send. Text that was refused goes out only by Enter. */
  #edited = false;
  #host;
  #commit;

  /** @param {import("./face.js").Face} host @param {(field: HTMLInputElement) => Promise<boolean> | false} commit tells whether it went out */
  constructor(host, commit) {
    this.#host = host;
    this.#commit = commit;
  }

  /** What the field is to show. @param {string} stored */
  text(stored) {
    return this.#typed ?? stored;
  }

  forget() {
    this.#typed = undefined;
    this.#edited = false;
    this.#host.requestUpdate();
  }

  input = (/** @type {import("./face.js").FieldEvent} */ { target }) => {
    this.#typed = target.value;
    this.#edited = true;
  };

  keydown = (/** @type {KeyboardEvent & {target: HTMLInputElement}} */ { key, target, isComposing }) => {
    if (key === "Escape") this.forget();
    if (key === "Enter" && !isComposing) this.#send(target);
  };

  /** A phone's number pad has no Enter, so leaving the field sends too. */
  blur = (/** @type {import("./face.js").FieldEvent} */ { target }) => {
    if (this.#edited && document.activeElement !== target) this.#send(target);
  };

  /** @param {HTMLInputElement} field */
  async #send(field) {
    const text = field.value;
    const delivery = this.#commit(field);
    if (!delivery) return;
    this.forget();
    if (!(await delivery)) this.#typed ??= text;
    this.#host.requestUpdate();
  }
}
