// Every page. Its module defines an element and exports the class as its default. Each visit makes a new element, which
// has the path's parameters as properties, all strings, before it joins the document.

/**
 * @typedef {object} Route
 * @property {string} path
 * @property {() => Promise<{default: CustomElementConstructor}>} load
 * @property {string} [section] the navigation's entry that it belongs to. A page without one needs no sign-in
 */

/** @type {Route[]} */
export const routes = [
  { path: "/", section: "/", load: () => import("../dashboard/list-page.js") },
  { path: "/dashboards/:dashboard", section: "/", load: () => import("../dashboard/dashboard-page.js") },
  { path: "/devices", section: "/devices", load: () => import("../devices/list-page.js") },
  { path: "/devices/new", section: "/devices", load: () => import("../devices/add-page.js") },
  { path: "/dashboards/:dashboard/devices/:device", section: "/devices", load: () => import("../devices/device-page.js") },
  { path: "/rules", section: "/rules", load: () => import("../rules/rules-page.js") },
  { path: "/notifications", section: "/notifications", load: () => import("../rules/notifications-page.js") },
  { path: "/shared/:token", load: () => import("../sharing/guest-page.js") },
  { path: "/shared/:owner/:token", load: () => import("../sharing/guest-page.js") },
  { path: "/register", load: () => import("../account/register-page.js") },
  { path: "/forgot", load: () => import("../account/forgot-page.js") },
  { path: "/password", load: () => import("../account/password-page.js") },
  { path: "/password/:code", load: () => import("../account/password-page.js") },
  { path: "/account", section: "/account", load: () => import("../account/account-page.js") },
  { path: "/admin", section: "/admin", load: () => import("../admin/cluster-page.js") },
  { path: "/admin/nodes/:name", section: "/admin", load: () => import("../admin/node-page.js") },
  { path: "/admin/users", section: "/admin", load: () => import("../admin/users-page.js") },
  { path: "/admin/users/:email", section: "/admin", load: () => import("../admin/user-page.js") },
  { path: "/admin/jobs", section: "/admin", load: () => import("../admin/jobs-page.js") },
  { path: "/admin/refused", section: "/admin", load: () => import("../admin/refused-page.js") },
  { path: "/admin/audit", section: "/admin", load: () => import("../admin/audit-page.js") },
];

/** Stands in for a page that needs a sign-in. @type {Route} */
export const signIn = { path: "", load: () => import("../account/sign-in-page.js") };
