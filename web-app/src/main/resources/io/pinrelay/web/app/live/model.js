// A dashboard's JSON, and how its widgets are wired to pins.

/** @typedef {{id: number, type: string, x: number, y: number, width: number, height: number, [field: string]: any}} Widget */
/** @typedef {{id: number, name?: string, status?: string, [field: string]: any}} Device */
/** @typedef {{id: number, name?: string, deviceIds?: number[]}} Tag */
/** @typedef {{id: number, name?: string, isActive: boolean, widgets: Widget[], devices: Device[], tags: Tag[], [field: string]: any}} Model */

export const FIRST_TAG = 100_000;
export const FIRST_SELECTOR = 200_000;

/** The name of a widget's or a stream's pin. A dimmed digital pin counts as the analog one. @param {Record<string, any>} stream */
export function pinOf({ pin = -1, pinType, pwmMode }) {
  if (pin < 0 || !pinType) return undefined;
  return `${pinType === "DIGITAL" && pwmMode ? "A" : pinType[0]}${pin}`;
}

/** @param {Record<string, any>} widget @returns {Record<string, any>[]} */
export const streamsOf = (widget) => widget.pins?.filter(Boolean) ?? [widget];

/** The devices that a write to a target reaches. @param {Model} model @param {number} target @returns {number[]} */
export function receiversOf(model, target) {
  if (target < FIRST_TAG) return [target];
  if (target < FIRST_SELECTOR) return model.tags.find(({ id }) => id === target)?.deviceIds ?? [];
  const selector = model.widgets.find(({ id }) => id === target);
  return selector ? [Number(selector.value ?? 0)] : [];
}

/** Those, and before them a tag itself, which has values of its own. @param {Model} model @param {number} target */
export const sourcesOf = (model, target) => [
  ...(target >= FIRST_TAG && target < FIRST_SELECTOR ? [target] : []),
  ...receiversOf(model, target),
];

/**
 * A model as loaded, with every list there. A widget that has not changed stays the same object, and is not drawn again.
 * @param {Record<string, any>} json @param {Model} before @returns {Model}
 */
export function modelOf({ id, isActive, widgets = [], devices = [], tags = [], ...settings }, before) {
  const known = new Map(before.widgets.map((widget) => [JSON.stringify(widget), widget]));
  const kept = widgets.map((/** @type {Widget} */ widget) => known.get(JSON.stringify(widget)) ?? widget);
  return { ...settings, id, isActive, widgets: kept, devices, tags };
}
