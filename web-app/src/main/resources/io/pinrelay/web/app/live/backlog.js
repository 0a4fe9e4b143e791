// What a terminal, an LCD or a table needs in order to be drawn again. A replay always begins with "clr".

const LINES = 200;
const ROWS = 100;

/** @typedef {Lines | Rows} Backlog */

/** @param {import("./model.js").Widget} widget */
export const keepsBacklog = ({ type, advancedMode }) => type === "TERMINAL" || type === "TABLE" || (type === "LCD" && !!advancedMode);

export class Lines {
  /** @type {string[][]} */
  #lines = [];

  /** @param {string[]} fields */
  add(fields) {
    if (fields.length === 1 && fields[0] === "clr") this.#lines = [];
    else if (this.#lines.push(fields) > LINES) this.#lines.shift();
  }

  /** Takes the server's few last lines, unless ours end in them. Tells whether it did. @param {string[]} stored */
  catchUp(stored) {
    if (JSON.stringify(this.#lines.flat().slice(-stored.length)) === JSON.stringify(stored)) return false;
    this.#lines = stored.map((line) => [line]);
    return true;
  }

  replay() {
    return [["clr"], ...this.#lines];
  }
}

export class Rows {
  /** @type {Map<string, {name: string, value: string, isSelected: boolean}>} */
  #rows = new Map();
  #picked;

  /** @param {import("./model.js").Widget} table which has the rows as they were when it was loaded */
  constructor({ rows = [], currentRowIndex = 0 }) {
    for (const { id, name = "", value = "", isSelected } of rows) this.#rows.set(String(id), { name, value, isSelected });
    this.#picked = String(currentRowIndex);
  }

  /** @param {string[]} fields */
  add([command, id, name = "", value = ""]) {
    const row = this.#rows.get(id);
    if (command === "add") this.#rows.set(id, { name, value, isSelected: true });
    else if (command === "update" && row) Object.assign(row, { name, value });
    else if ((command === "select" || command === "deselect") && row) row.isSelected = command === "select";
    else if (command === "pick") this.#picked = id;
    else if (command === "clr") [this.#rows, this.#picked] = [new Map(), "0"];
    if (this.#rows.size > ROWS) this.#rows.delete([...this.#rows.keys()][0]);
  }

  replay() {
    const rows = [...this.#rows].flatMap(([id, { name, value, isSelected }]) => [
      ["add", id, name, value],
      ...(isSelected ? [] : [["deselect", id]]),
    ]);
    return [["clr"], ...rows, ["pick", this.#picked]];
  }
}
