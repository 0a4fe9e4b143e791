// The app's paths live in the URL's fragment, since devices own the paths of the server.
// Link with <a href=${href("/devices")}>, or go("/devices"). A path may end in a query, which query() reads.

/** @param {string} path */
export const href = (path) => `/#${path}`;

/** @param {string} path @param {{replace?: boolean}} options `replace` leaves no step for the Back button */
export function go(path, { replace = false } = {}) {
  location[replace ? "replace" : "assign"](`#${path}`);
}

export const currentPath = () => location.hash.slice(1).split("?")[0] || "/";

export const query = () => new URLSearchParams(location.hash.split("?")[1]);

/**
 * The parameters that a pattern such as /dashboards/:dashboard takes from a path, if it fits.
 * @param {string} pattern @param {string} path
 * @returns {Record<string, string> | undefined}
 */
export function match(pattern, path) {
  const found = new RegExp(`^${pattern.replace(/:(\w+)/g, "(?<$1>[^/]+)")}/?$`).exec(path);
  try {
    return found ? Object.fromEntries(Object.entries(found.groups ?? {}).map(([name, text]) => [name, decodeURIComponent(text)])) : undefined;
  } catch {
    return undefined; // A broken escape.
  }
}
