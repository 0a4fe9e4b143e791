import { Face } from "./face.js";
import { dropDown } from "./menu.js";

export default class SelectorFace extends Face {
  /** The choice that is on its way. @type {number | undefined} */
  #wanted;

  connectedCallback() {
    super.connectedCallback();
    this.board.addEventListener("change", () => this.requestUpdate(), { signal: this.whileConnected });
  }

  /** @param {number} device */
  async #choose(device) {
    this.#wanted = device;
    this.report(await this.board.select(this.widget.id, device));
    if (this.#wanted === device) this.#wanted = undefined;
    this.requestUpdate();
  }

  render() {
    const { board } = this;
    const { deviceIds, value = 0, hint } = board.model.widgets.find(({ id }) => id === this.widget.id) ?? this.widget;
    const devices = board.model.devices.filter(({ id }) => !deviceIds?.length || deviceIds.includes(id));
    const labels = devices.map(({ id, name }) => (name || `Device ${id}`) + (board.isOnline(id) ? "" : " (offline)"));
    const chosen = devices.findIndex(({ id }) => id === (this.#wanted ?? Number(value)));
    return dropDown(this.name, labels, chosen, (index) => this.#choose(devices[index].id), hint);
  }
}

customElements.define("selector-face", SelectorFace);
