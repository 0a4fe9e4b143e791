// icon("add") draws a shared icon, and strokes("M5 12h14") one of your own: one path on a 24 × 24 grid, 3 from its edges.
// Icons are decoration, so what holds one needs text or an aria-label.
import { html } from "lit";

const RING = "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0";

const PATHS = {
  add: "M12 5v14M5 12h14",
  back: "M19 12H5m6-6-6 6 6 6",
  bell: "M4.5 17h15L18 14v-4a6 6 0 0 0-12 0v4zM10 20.5h4",
  chart: "M4 4v16h16M8 15l3.5-5 3.5 3 4-6",
  check: "m5 12.5 4.5 4.5L19 7.5",
  clock: `${RING}M12 7v5l3 2`,
  close: "m6 6 12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  dashboard: "M4 4h6.5v9H4zM4 16.5h6.5V20H4zM14 4h6v3.5h-6zM14 11h6v9h-6z",
  device: "M6 6h12v12H6zM10 10h4v4h-4zM9.5 3v3m5-3v3m-5 12v3m5-3v3M3 9.5h3m-3 5h3m12-5h3m-3 5h3",
  down: "m6 9 6 6 6-6",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14",
  edit: "m4 20 1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  eye: "M3 12c4.5-8 13.5-8 18 0-4.5 8-13.5 8-18 0M9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  info: `${RING}M12 11v5m0-8.2v.1`,
  key: "M4 16a4 4 0 1 0 8 0 4 4 0 1 0-8 0m7-3 8-8m-2.5 2.5L19.5 10.5",
  link: "m9.5 14.5 5-5M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M7 11l-1.5 1.5a4.2 4.2 0 0 0 6 6L13 17",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  mail: "M3.5 6h17v12h-17zm0 1L12 13l8.5-6",
  more: "M11.4 5.5a.6.6 0 1 0 1.2 0 .6.6 0 1 0-1.2 0m0 6.5a.6.6 0 1 0 1.2 0 .6.6 0 1 0-1.2 0m0 6.5a.6.6 0 1 0 1.2 0 .6.6 0 1 0-1.2 0",
  next: "m9 6 6 6-6 6",
  offline: "m4 4 16 16M3 9.5a13 13 0 0 1 3-2m5-1.5a13 13 0 0 1 10 3.5M6.5 13.5a8 8 0 0 1 3.5-2m2 7v.1",
  play: "M8 5v14l11-7z",
  refresh: "M19.5 14a7.7 7.7 0 1 1-1.5-7l2 2m0-5v5h-5",
  rule: "M13 3 5 13.5h6L10.5 21 19 10.5h-6z",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0m11.3 4.8L20 20",
  server: "M4 4.5h16v6H4zM4 13.5h16v6H4zM7.5 7.5h.1m-.1 9h.1",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M13 7a2 2 0 1 0 4 0 2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  share: "M12 15V4M8 7.5 12 4l4 3.5M7.5 11H5v9h14v-9h-2.5",
  shield: "M12 3 5 6v6c0 4 3 7.5 7 9 4-1.5 7-5 7-9V6z",
  signOut: "M10 4H5v16h5m0-8h10m-4-4 4 4-4 4",
  trash: "M4.5 7h15M9.5 7V4h5v3m-8 0 1 13h9l1-13M10.3 11v5m3.4-5v5",
  user: "M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4.5 20.5c1.5-7 13.5-7 15 0",
  warning: "M12 4 3 19.5h18zm0 6v4m0 2.7v.1",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {string} path */
export const strokes = (path) => html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>`;

/** @param {IconName} name */
export const icon = (name) => strokes(PATHS[name]);
