// The app protocol as it travels over a WebSocket: a command, an id, and then a body or a status.

export const Command = {
  RESPONSE: 0,
  LOGIN: 2,
  DEVICE_CONNECTED: 4,
  PING: 6,
  INTERNAL: 17,
  PROPERTY: 19,
  WRITE: 20,
  EDITED: 22,
  DELETED: 23,
  LOAD: 24,
  SYNC: 25,
  SHARE: 26,
  GUEST_LOGIN: 32,
  HISTORY: 60,
  DEVICE_OFFLINE: 71,
};

export const Status = { ILLEGAL: 2, WRONG_PASSWORD: 5, NOT_ALLOWED: 6, DEVICE_OFFLINE: 7, NO_DATA: 17, OK: 200 };

/** The id under which stored values come. */
export const SYNC_ID = 1111;
/** The ids under which the writes of rules and of timers come. */
export const RULE_IDS = [888, 7777];

/** @typedef {{command: number, id: number, status: number, body: Uint8Array<ArrayBuffer>}} Frame */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @param {number} command @param {number} id @param {Array<string | number>} fields */
export function encode(command, id, fields) {
  const body = encoder.encode(fields.join("\0"));
  const frame = new Uint8Array(3 + body.length);
  frame.set([command, id >> 8, id & 0xff]);
  frame.set(body, 3);
  return frame;
}

/** A frame with a body counts as a success. @param {ArrayBuffer} message @returns {Frame} */
export function decode(message) {
  const view = new DataView(message);
  const command = view.getUint8(0);
  const status = command === Command.RESPONSE ? view.getInt32(3) : Status.OK;
  return { command, id: view.getUint16(1), status, body: new Uint8Array(message, 3) };
}

/** @param {Frame} frame */
export const fieldsOf = ({ body }) => decoder.decode(body).split("\0");

/** Dashboards and history come as zlib streams. @param {Frame} frame */
export const inflate = ({ body }) => new Response(new Blob([body]).stream().pipeThrough(new DecompressionStream("deflate")));
