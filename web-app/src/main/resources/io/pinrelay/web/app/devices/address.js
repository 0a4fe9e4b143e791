// Where a device reaches this server: as the settings say, or else as this browser did.

/** @typedef {{host: string | null, plainPort: number | null, tlsPort: number | null}} Told */
/** @typedef {Told & {host: string}} Address */

/** A name or an IP address, without brackets. */
export const HOST = /^([\w-]+(\.[\w-]+)*\.?|[\da-f.]*(:[\da-f.]*){2,7})$/i;

/** Whether it leads each machine that dials it to itself. @param {string} host */
export const isLoopback = (host) => /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|::1?)$/i.test(host);

/** @param {Told} told @returns {Address} */
export function addressOf({ host, plainPort, tlsPort }) {
  const reached = location.hostname.replace(/^\[|]$/g, "");
  const secure = location.protocol === "https:";
  const port = Number(location.port || (secure ? 443 : 80));
  return {
    // The Compose files say localhost until they are told better.
    host: host && !isLoopback(host) ? host : reached,
    plainPort: plainPort ?? (secure ? null : port),
    tlsPort: tlsPort ?? (secure ? port : null),
  };
}
