// How boards reach the server. All of a tab's own dashboards share one socket; a guest has one to itself.
import { session } from "../api/session.js";
import { Command } from "./frames.js";
import { Outbox } from "./outbox.js";
import { Socket } from "./socket.js";

/** The next page is likely to want the socket too, and devices are told each time that an app comes or goes. */
const LINGER_MS = 5000;

/** @typedef {{socket: Socket, outbox: Outbox, guest: boolean, release: () => void}} Line */

/** @type {(Line & {token: string, users: number}) | undefined} */
let own;

session.addEventListener("change", () => {
  if (own?.token === session.token) return;
  own?.socket.close();
  own = undefined;
});

/** @returns {Line} */
export function ownLine() {
  own ??= dial();
  own.users++;
  return own;
}

function dial() {
  const { email = "", token = "" } = session.login ?? {};
  const socket = new Socket(Command.LOGIN, [email, token]);
  socket.addEventListener("refused", () => session.expire(token));
  let linger = 0;
  const release = () => {
    line.users--;
    clearTimeout(linger);
    linger = setTimeout(() => {
      if (line.users > 0) return;
      socket.close();
      if (own === line) own = undefined;
    }, LINGER_MS);
  };
  const line = { socket, outbox: new Outbox(socket), guest: false, release, token, users: 0 };
  return line;
}

/** @param {string} owner an e-mail address @param {string} token @returns {Line} */
export function guestLine(owner, token) {
  const socket = new Socket(Command.GUEST_LOGIN, [owner, token, "Browser"]);
  return { socket, outbox: new Outbox(socket), guest: true, release: () => socket.close() };
}
