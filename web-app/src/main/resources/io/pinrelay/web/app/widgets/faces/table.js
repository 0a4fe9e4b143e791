import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { Rows } from "../../live/backlog.js";
import { Face } from "./face.js";

export default class TableFace extends Face {
  /** @type {Rows | undefined} */
  #rows;

  reset() {
    super.reset();
    this.#rows = new Rows({ ...this.widget, rows: [] });
  }

  /** @param {string[]} fields */
  receive(fields) {
    this.#rows?.add(fields);
  }

  /** @param {string[]} command */
  #tell(command) {
    this.receive(command);
    this.send(command);
  }

  render() {
    const commands = this.#rows?.replay() ?? [];
    const all = (/** @type {string} */ name) => commands.filter(([command]) => command === name);
    const deselected = new Set(all("deselect").map(([, id]) => id));
    const picked = all("pick")[0]?.[1];
    const rows = all("add");
    const row = (/** @type {string[]} */ [, id, name, value]) => {
      const selected = !deselected.has(id);
      const mark = this.widget.isClickableRows
        ? html`<input type="checkbox" .checked=${live(selected)} @change=${() => this.#tell([selected ? "deselect" : "select", id])} />`
        : html`<span class="dot ${selected ? "selected" : ""}" role="img" aria-label=${selected ? "Selected" : "Not selected"}></span>`;
      return html`<tr aria-current=${id === picked || nothing}>
        <th scope="row"><label>${mark}<span class="truncate">${name || id}</span></label></th>
        <td class="truncate">${value}</td>
      </tr>`;
    };
    if (rows.length === 0) return html`<p class="muted small">No rows yet</p>`;
    return html`<div class="rows" tabindex="0"><table aria-label=${this.name}><tbody>${rows.map(row)}</tbody></table></div>`;
  }
}

customElements.define("table-face", TableFace);
