// As much of MQTT 3.1.1 as a simulated device needs: QoS 0, over a WebSocket to this server.
// Not the Blynk protocol, since a cluster may redirect that to another host, which the page must not call.

const Packet = { CONNECT: 0x10, CONNACK: 0x20, PUBLISH: 0x30, SUBSCRIBE: 0x82 };
const LEVEL = 4;
const CLEAN_WITH_PASSWORD = 0xc2;

/** A hidden tab's timers may fire only once a minute. */
const KEEP_ALIVE_SECONDS = 90;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/**
 * @typedef {object} Handlers
 * @property {() => void} connected
 * @property {() => void} refused
 * @property {() => void} lost
 * @property {(topic: string, payload: string) => void} message
 */

/** It sends no pings, so publish now and then. */
export class MqttClient {
  #wire = new WebSocket(`${location.origin.replace("http", "ws")}/mqtt`, "mqtt");
  #handlers;
  #accepted = false;
  /** @type {number[]} */
  #unread = [];

  /** @param {string} token @param {Handlers} handlers */
  constructor(token, handlers) {
    this.#handlers = handlers;
    const login = [...text("MQTT"), LEVEL, CLEAN_WITH_PASSWORD, ...short(KEEP_ALIVE_SECONDS), ...["", "device", token].flatMap(text)];
    this.#wire.binaryType = "arraybuffer";
    this.#wire.onopen = () => this.#send(Packet.CONNECT, login);
    this.#wire.onmessage = ({ data }) => this.#read(new Uint8Array(data));
    this.#wire.onclose = handlers.lost;
  }

  /** @param {string[]} topics */
  subscribe(topics) {
    this.#send(Packet.SUBSCRIBE, [...short(1), ...topics.flatMap((topic) => [...text(topic), 0])]);
  }

  /** It is dropped while there is no connection. @param {string} topic */
  publish(topic, payload = "") {
    if (this.#accepted) this.#send(Packet.PUBLISH, [...text(topic), ...encoder.encode(payload)]);
  }

  close() {
    Object.assign(this.#wire, { onopen: null, onmessage: null, onclose: null }).close();
  }

  /** @param {number} type @param {number[]} body */
  #send(type, body) {
    if (this.#wire.readyState === WebSocket.OPEN) this.#wire.send(new Uint8Array([type, ...varint(body.length), ...body]));
  }

  /** @param {Uint8Array} part any part of the stream */
  #read(part) {
    const unread = (this.#unread = [...this.#unread, ...part]);
    for (;;) {
      const start = unread.findIndex((byte, at) => at > 0 && byte < 128) + 1;
      const length = unread.slice(1, start).reduceRight((sum, byte) => sum * 128 + (byte % 128), 0);
      if (start === 0 || unread.length < start + length) return;
      const packet = new Uint8Array(unread.splice(0, start + length));
      this.#receive(packet[0] & 0xf0, packet.subarray(start));
    }
  }

  /** @param {number} type @param {Uint8Array} body */
  #receive(type, body) {
    if (type === Packet.CONNACK) {
      this.#accepted = body[1] === 0;
      this.#handlers[this.#accepted ? "connected" : "refused"]();
    } else if (type === Packet.PUBLISH) {
      const end = 2 + body[0] * 256 + body[1];
      this.#handlers.message(decoder.decode(body.subarray(2, end)), decoder.decode(body.subarray(end)));
    }
  }
}

/** @param {number} number */
const short = (number) => [number >> 8, number & 0xff];

/** @type {(number: number) => number[]} */
const varint = (number) => (number < 128 ? [number] : [128 + (number % 128), ...varint(number >> 7)]);

/** @param {string} string */
function text(string) {
  const bytes = encoder.encode(string);
  return [...short(bytes.length), ...bytes];
}
