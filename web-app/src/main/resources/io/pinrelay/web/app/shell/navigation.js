// A bar at the foot of a phone, and at the side of a wider window.
import { html } from "lit";
import { icon } from "../ui/icon.js";
import { logo } from "./logo.js";
import { href } from "./router.js";

/** @type {Array<{path: string, label: string, icon: import("../ui/icon.js").IconName}>} */
const SECTIONS = [
  { path: "/", label: "Dashboards", icon: "dashboard" },
  { path: "/devices", label: "Devices", icon: "device" },
  { path: "/rules", label: "Rules", icon: "rule" },
  { path: "/notifications", label: "Notifications", icon: "bell" },
  { path: "/admin", label: "Admin", icon: "shield" },
  { path: "/account", label: "Account", icon: "user" },
];

/** @param {string} current @param {boolean} admin */
export const navigation = (current, admin) =>
  html`<nav class="navigation" aria-label="Main">
    ${logo()}
    ${SECTIONS.filter(({ path }) => admin || path !== "/admin").map(
      ({ path, label, icon: name }) =>
        html`<a href=${href(path)} data-section=${path} aria-current=${path === current ? "page" : "false"}>
          ${icon(name)}<span>${label}</span>
        </a>`,
    )}
  </nav>`;
