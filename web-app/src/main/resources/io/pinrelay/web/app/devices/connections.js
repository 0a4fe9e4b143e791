// "Why is it offline?": the answer first, and then the connections that it rests on.
import { html, nothing } from "lit";
import { notice, rowText } from "../ui/page.js";
import { dateTime, duration } from "../ui/time.js";
import { isOnline } from "./device.js";
import { section, shortList } from "./section.js";

/**
 * @typedef {object} Visit a connection, or several that were alike
 * @property {number} connectedAt
 * @property {number | null} endedAt
 * @property {string} address
 * @property {string} transport
 * @property {string | null} reason null while it is open
 * @property {number} droppedFrames
 * @property {number} times
 * @property {string | null} advice
 */

/** @type {Record<string, string>} */
const ENDINGS = {
  heartbeat_missed: "It fell silent",
  closed_by_client: "It closed the connection",
  connection_lost: "The network broke the connection",
  frame_too_big: "It sent too large a message",
  bad_frame: "It sent something unreadable",
  slow_reader: "It did not keep up",
  memory_short: "It held too much of the server's memory",
  too_many_connections: "Another connection took its place",
  token_replaced: "Its token was replaced",
  disabled: "The account was disabled",
  redirected: "It was sent to another node",
  account_moved: "The account moved to another node",
  node_left: "The server stopped",
  node_died: "The server failed",
};

/** @param {Visit} visit */
const outcome = ({ reason }) => (reason === null ? "Open" : (ENDINGS[reason] ?? "The connection ended"));

/** @param {import("./device.js").Device} device @param {Visit[]} visits the open ones, and then the newest first */
export function connections(device, visits) {
  const title = isOnline(device) ? "Connections" : "Why is it offline?";
  if (visits.length === 0) return section(title, html`<div class="card stack">${withoutConnections(device)}</div>`);
  const [{ advice }] = visits;
  return section(title, [advice ? notice(advice, "warn") : nothing, shortList(visits.map(row))]);
}

/** @param {import("./device.js").Device} device */
function withoutConnections({ connectTime, dataReceivedAt }) {
  if (dataReceivedAt && !connectTime) return html`<p>It sends over HTTP, which keeps no connection open. That is no fault.</p>`;
  return html`<p>No connection has logged in to this server with its token.</p>
    <ul class="checks">
      <li>Does it have power, and has it joined the Wi-Fi? Its serial output tells.</li>
      <li>Are the token, the server’s address and the port those of the code on this page?</li>
      <li>Can its network reach that port? A guest network or a firewall may be in the way.</li>
      <li>An admin can see whether its login was refused.</li>
    </ul>`;
}

/** @param {Visit} visit */
function row(visit) {
  const { connectedAt, endedAt, transport, address, times, droppedFrames } = visit;
  const details = [
    endedAt ? `${dateTime(endedAt)}, after ${duration(endedAt - connectedAt)}` : `Began ${dateTime(connectedAt)}`,
    `${transport.toUpperCase()} from ${address}`,
    ...(droppedFrames ? [`${droppedFrames} over the quota`] : []),
  ];
  return html`<li class="row">${rowText(outcome(visit) + (times > 1 ? `, ${times} times` : ""), details.join(" · "))}</li>`;
}
