import { html } from "lit";
import { icon } from "../ui/icon.js";
import { badge, rowText } from "../ui/page.js";
import { time } from "../ui/time.js";
import { count, dotted, list } from "./console.js";

/**
 * @typedef {object} Connection
 * @property {string} email
 * @property {"device" | "app" | "guest"} kind
 * @property {number | null} dashboard
 * @property {number | null} device
 * @property {string} address
 * @property {string} transport
 * @property {number} connectedAt
 * @property {number} droppedFrames
 */

/** @param {Connection} connection */
const nameOf = ({ kind, dashboard, device }) =>
  ({ app: "App", guest: `Guest of dashboard ${dashboard}`, device: `Device ${device} of dashboard ${dashboard}` })[kind];

/** @param {Connection[]} connections @param {{owners: boolean}} show */
export const connectionList = (connections, { owners }) =>
  list(
    connections,
    (connection) =>
      html`<li class="row">
        ${icon(connection.kind === "device" ? "device" : "user")}
        ${rowText(
          nameOf(connection),
          dotted(owners && connection.email, connection.address, connection.transport, html`connected ${time(connection.connectedAt)}`),
        )}
        ${connection.droppedFrames ? badge(`${count(connection.droppedFrames, "message")} dropped`, "warn") : ""}
      </li>`,
    "Nobody is connected.",
  );
