// Where widgets are on a dashboard's grid, in cells.

export const COLUMNS = 8;

/** Rows below this count as this one, so that a wild number cannot make an endless page. */
const LAST_ROW = 1000;

const HALF = COLUMNS / 2;
const PILE_COLUMNS = 2;
const LEAST_PIECE_ROWS = 3;
const SCREEN_ROWS = 10;

/** @typedef {{id: number, x: number, y: number, width: number, height: number}} Box */
/** @typedef {import("./model.js").Widget} Widget */

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** Widgets that only hold rules or settings, by what to call them. They take no room on the grid. @type {Record<string, string>} */
export const BACKSTAGE = {
  TIMER: "Timer",
  EVENTOR: "Rules",
  WEBHOOK: "Webhook",
  NOTIFICATION: "Notifications",
  EMAIL: "Mail",
  RTC: "Clock",
  BRIDGE: "Bridge",
};

/** Tabs without ids of their own go by their place. @param {Widget[]} widgets @returns {{id: number, label: string}[]} */
export function tabsOf(widgets) {
  /** @type {{id?: number, label?: string}[]} */
  const tabs = widgets.find(({ type }) => type === "TABS")?.tabs ?? [];
  const distinct = new Set(tabs.map(({ id = 0 }) => id)).size === tabs.length;
  return tabs.map(({ id = 0, label }, index) => ({ id: distinct ? id : index, label: label || `Tab ${index + 1}` }));
}

/** The widgets on a tab's grid. Those of a tab that is gone are on the first. @param {Widget[]} widgets @param {number} tab */
export function widgetsOn(widgets, tab) {
  const ids = tabsOf(widgets).map(({ id }) => id);
  const home = (/** @type {number} */ id) => (ids.includes(id) ? id : (ids[0] ?? 0));
  return widgets.filter(({ type, tabId = 0 }) => type !== "TABS" && !Object.hasOwn(BACKSTAGE, type) && home(tabId) === home(tab));
}

/** @param {Widget[]} widgets @param {number} tab */
export const boxesOn = (widgets, tab) => arrange(widgetsOn(widgets, tab));

/** @type {(one: Omit<Box, "id">, other: Omit<Box, "id">) => boolean} */
const overlap = (one, other) =>
  one.x < other.x + other.width && other.x < one.x + one.width && one.y < other.y + other.height && other.y < one.y + one.height;

/** @param {Partial<Box> & {id: number}} given @returns {Box} */
function onGrid({ id, x = 0, y = 0, width = 2, height = 1 }) {
  const across = clamp(width, 1, COLUMNS);
  return { id, x: clamp(x, 0, COLUMNS - across), y: clamp(y, 0, LAST_ROW), width: across, height: clamp(height, 1, LAST_ROW) };
}

/**
 * The boxes in reading order, none over another and with no empty row. The one that is `held` stays where it is, and
 * those in its way go above it if it has left them room there, or else below.
 * @param {Box[]} boxes @param {Box} [held]
 */
export function arrange(boxes, held) {
  const placed = held ? [onGrid(held)] : [];
  const others = inOrder(boxes.filter(({ id }) => id !== held?.id).map(onGrid));
  const blocker = (/** @type {Box} */ box, among = placed) => among.find((other) => other.id !== box.id && overlap(box, other));
  for (const box of others) {
    const above = { ...box, y: (placed[0]?.y ?? 0) - box.height };
    if (held && overlap(box, placed[0]) && above.y >= 0 && !blocker(above) && !blocker(above, others)) box.y = above.y;
    for (let other = blocker(box); other; other = blocker(box)) box.y = other.y + other.height;
    placed.push(box);
  }
  return closeGaps(inOrder(placed));
}

/** @param {Box[]} boxes */
const inOrder = (boxes) => boxes.sort((one, other) => one.y - other.y || one.x - other.x);

/** @param {Box[]} boxes in reading order */
function closeGaps(boxes) {
  let bottom = 0;
  let lift = 0;
  return boxes.map((box) => {
    lift += Math.max(0, box.y - bottom);
    bottom = Math.max(bottom, box.y + box.height);
    return { ...box, y: box.y - lift };
  });
}

/** The first free place for a size. @param {Box[]} boxes @param {{width: number, height: number}} size */
export function freePlace(boxes, { width, height }) {
  for (let y = 0; ; y++) {
    for (let x = 0; x === 0 || x + width <= COLUMNS; x++) {
      if (!boxes.some((box) => overlap(box, { x, y, width, height }))) return { x, y };
    }
  }
}

/** Whether it is one thin column, as widgets are that a script has made and nobody has laid out. @param {Box[]} boxes */
export const isPile = (boxes) => boxes.length > LEAST_PIECE_ROWS && boxes.every(({ x, width }) => x + width <= PILE_COLUMNS);

/**
 * Spreads a pile over the grid: two widgets to a row, and one alone if half a row is the least that it can do with.
 * @param {Box[]} boxes @param {(id: number) => {width: number, height: number}} leastOf
 */
export function spread(boxes, leastOf) {
  /** @type {Box[]} */
  const placed = [];
  for (const { id, height } of boxes) {
    const least = leastOf(id);
    const size = { width: least.width < HALF ? HALF : COLUMNS, height: Math.max(height, least.height) };
    placed.push({ id, ...freePlace(placed, size), ...size });
  }
  return inOrder(placed);
}

/**
 * Cuts a long layout between rows, and sets the pieces side by side, as level as they can be. A panel is eight columns
 * wide, and takes two pieces of a narrow layout; on a phone, only of one that is longer than a screen.
 * @param {Box[]} boxes as arranged @param {number} room for how many panels
 * @returns {{panels: number, boxes: Box[]}}
 */
export function fold(boxes, room) {
  const rows = Math.max(0, ...boxes.map(({ y, height }) => y + height));
  const cuts = [...new Set(boxes.map(({ y }) => y))].filter((cut) => !boxes.some(({ y, height }) => y < cut && cut < y + height));
  const span = (room > 1 || rows > SCREEN_ROWS) && boxes.every(({ x, width }) => x + width <= HALF) ? HALF : COLUMNS;
  const pieces = clamp(Math.floor(rows / LEAST_PIECE_ROWS), 1, (room * COLUMNS) / span);
  const nearest = (/** @type {number} */ row) => cuts.reduce((best, cut) => (Math.abs(cut - row) <= Math.abs(best - row) ? cut : best), 0);
  const tops = [...new Set(Array.from({ length: pieces }, (_, piece) => nearest(Math.ceil(rows / pieces) * piece)))];
  const shift = (/** @type {Box} */ box) => {
    const piece = tops.findLastIndex((top) => top <= box.y);
    return { ...box, x: box.x + piece * span, y: box.y - tops[piece] };
  };
  return { panels: Math.ceil((tops.length * span) / COLUMNS), boxes: boxes.map(shift) };
}
