// Edits of a dashboard's widgets. Each is made to the version that the server has now, and stored under that version's
// ETag. So edits of different things by two tabs both stand, and of two edits of one thing the later is refused.
import { ApiError, api, request } from "../api/client.js";
import { withoutProperties } from "../api/version.js";
import { boxesOn, freePlace, tabsOf } from "./layout.js";
import { FIRST_SELECTOR, pinOf, streamsOf } from "./model.js";

const TRIES = 4;

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./model.js").Model} Model */
/** @typedef {import("./model.js").Widget} Widget */

/** Each board's last edit, behind which the next one waits. @type {WeakMap<Board, Promise<unknown>>} */
const turns = new WeakMap();

/** @param {string} what */
const conflict = (what) => new ApiError(412, `${what} was changed elsewhere in the meantime, so your change was not saved`);

/**
 * Completes when the board shows it.
 * @template T
 * @param {Board} board @param {(draft: Model) => T} change may be called again, with a newer draft
 * @returns {Promise<T>}
 */
export function edit(board, change) {
  const run = () => store(board.model.id, change).finally(() => board.sync());
  const done = (turns.get(board) ?? Promise.resolve()).then(run, run);
  turns.set(board, done);
  return done;
}

/** @template T @param {number} id @param {(draft: Model) => T} change */
async function store(id, change) {
  const path = `/dashboards/${id}`;
  for (let tries = 1; ; tries++) {
    const current = await request("GET", path);
    const draft = JSON.parse(await current.text(), keepSpelling);
    const result = change(draft);
    const version = current.headers.get("ETag") ?? "";
    try {
      // A device that sets a property all the time must not bar every edit, and it will soon set it again.
      await api("PUT", path, draft, { headers: { "If-Match": tries < TRIES ? version : withoutProperties(version) } });
      return result;
    } catch (error) {
      if (!(error instanceof ApiError) || error.status !== 412 || tries === TRIES) throw error;
    }
  }
}

/**
 * Sends a number such as 30.0 back as it came. An edit is to change nothing else, and a long id would lose digits.
 * @param {string} _name @param {unknown} value @param {{source?: string}} [parsed] which older browsers do not give
 */
function keepSpelling(_name, value, { source } = {}) {
  return typeof value === "number" && source && source !== String(value) ? /** @type {any} */ (JSON).rawJSON(source) : value;
}

/** @param {Board} board @param {Record<string, any>} given @returns {Promise<Widget>} */
export function addWidget(board, given) {
  return edit(board, (draft) => {
    const { tabId = tabsOf(draft.widgets)[0]?.id ?? 0, width = 2, height = 1 } = given;
    const widget = { type: "", ...structuredClone(given), id: freeId(draft, given.type), x: 0, y: 0, width, height };
    putOnTab(draft, widget, tabId);
    keepValues(board, widget);
    draft.widgets.push(widget);
    return widget;
  });
}

/** Stores the fields in which `after` differs from `before`. @param {Board} board @param {Widget} before @param {Widget} after */
export function changeWidget(board, before, after) {
  return edit(board, (draft) => {
    const widget = draft.widgets.find(({ id }) => id === before.id);
    if (!widget) throw new ApiError(404, "this widget has been deleted elsewhere");
    const current = JSON.parse(JSON.stringify(widget));
    for (const field of Object.keys({ ...before, ...after })) {
      const [was, mine, theirs] = [before, after, current].map((version) => setting(version, field));
      if (mine === was) continue;
      if (theirs !== was && theirs !== mine) throw conflict("this widget");
      widget[field] = structuredClone(after[field]);
    }
    keepValues(board, widget);
  });
}

/**
 * Stores a tab's new layout, unless someone else has moved one of the widgets that it moves.
 * @param {Board} board @param {number} tab
 * @param {import("./layout.js").Box[]} before @param {import("./layout.js").Box[]} after
 */
export function moveWidgets(board, tab, before, after) {
  const where = (/** @type {typeof before} */ boxes, /** @type {number} */ id) => JSON.stringify(boxes.find((box) => box.id === id));
  return edit(board, (draft) => {
    const current = boxesOn(draft.widgets, tab);
    const moved = after.filter(({ id }) => where(after, id) !== where(before, id) && where(current, id));
    if (moved.some(({ id }) => where(current, id) !== where(before, id))) throw conflict("the layout");
    place(draft, [...current, ...moved]);
  });
}

/** @param {Board} board @param {number} id */
export const deleteWidget = (board, id) =>
  edit(board, (draft) => {
    draft.widgets = draft.widgets.filter((widget) => widget.id !== id);
  });

/** Gives a widget the first free place of a tab. @param {Model} draft @param {Widget} widget @param {number} tabId */
export function putOnTab(draft, widget, tabId) {
  const boxes = boxesOn(
    draft.widgets.filter((other) => other !== widget),
    tabId,
  );
  place(draft, boxes);
  Object.assign(widget, { tabId }, freePlace(boxes, widget));
}

/** @param {Model} draft @param {import("./layout.js").Box[]} boxes */
function place({ widgets }, boxes) {
  const byId = new Map(boxes.map((box) => [box.id, box]));
  widgets.forEach((widget) => Object.assign(widget, byId.get(widget.id)));
}

/** A selector's id is a target, which puts it in a range of its own. @param {Model} draft @param {string} type */
export function freeId({ widgets }, type) {
  const selector = type === "DEVICE_SELECTOR";
  const ids = widgets.map(({ id }) => id).filter((id) => id >= FIRST_SELECTOR === selector && id < 2 ** 31 - 1);
  return Math.max(selector ? FIRST_SELECTOR - 1 : 0, ...ids) + 1;
}

/** A field as text, without the values of pins, which change all the time. @param {Widget} widget @param {string} field */
function setting(widget, field) {
  if (field === "pins") return JSON.stringify(streamsOf(widget).map((stream) => ({ ...stream, value: undefined })));
  return field === "value" && widget.type !== "DEVICE_SELECTOR" ? undefined : JSON.stringify(widget[field]);
}

/** A pin that is new to a widget takes the value that the widget brings, so it brings the one that the pin has. @param {Board} board @param {Widget} widget */
function keepValues(board, widget) {
  for (const stream of streamsOf(widget)) {
    const pin = pinOf(stream);
    if (!pin) continue;
    delete stream.value;
    board.watch(widget.deviceId ?? 0, pin, (fields) => (stream.value = fields.join("\0")))();
  }
}
