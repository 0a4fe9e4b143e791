// A greenhouse for someone with no hardware. To the server it is a device like any other. It belongs to the tab and not
// to a page, so it runs on while the user moves about the app.
import { html, nothing } from "lit";
import { session } from "../api/session.js";
import { notice } from "../ui/page.js";
import { toast } from "../ui/toast.js";
import { MqttClient } from "./mqtt.js";

const REPORT_MS = 2000;
const RETRY_MS = 2000;

/** Each by itself, for under a wildcard a pin would come by its name, which the user may change. */
const COMMANDS = Array.from({ length: 32 }, (_, pin) => `downlink/ds/V${pin}`);

/** The device to make for it. */
export const SIMULATED = {
  name: "Simulated greenhouse",
  boardType: "Simulated",
  pinNames: { V1: "Heater", V2: "Temperature", V3: "Humidity", V4: "Status" },
};

/** By the device's path. @type {Map<string, Greenhouse>} */
const running = new Map();

let login = session.token;
session.addEventListener("change", () => {
  if (login !== session.token) [...running.keys()].forEach(stopSimulator);
  login = session.token;
});

/** @param {string} path */
export const isSimulating = (path) => running.has(path);

/** @param {string} path @param {string} token */
export function startSimulator(path, token) {
  stopSimulator(path);
  const refused = () => {
    stopSimulator(path);
    toast("The simulated device has stopped: its token no longer works.", "bad");
  };
  running.set(path, new Greenhouse(token, refused));
}

/** @param {string} path */
export function stopSimulator(path) {
  running.get(path)?.stop();
  running.delete(path);
}

/**
 * Says whether a simulated device runs here, with the button that changes that. Other devices get nothing.
 * @param {string} path @param {import("./device.js").Device} device @param {() => void} changed
 */
export function simulatorSwitch(path, { boardType, token }, changed) {
  if (boardType !== SIMULATED.boardType) return nothing;
  const runs = isSimulating(path);
  const flip = () => {
    if (runs) stopSimulator(path);
    else startSimulator(path, token);
    changed();
  };
  return notice(
    html`<div class="cluster">
      <span class="grow">
        ${runs ? "This device is simulated in this tab. It stops when you close or reload the tab." : "This device is simulated, and is not running in this tab."}
      </span>
      <button class="button" @click=${flip}>${runs ? "Stop" : "Start"}</button>
    </div>`,
  );
}

class Greenhouse {
  #heating = false;
  #temperature = 19;
  #token;
  #refused;
  #client;
  #retry = 0;
  #reports = setInterval(() => this.#report(), REPORT_MS);

  /** @param {string} token @param {() => void} refused */
  constructor(token, refused) {
    this.#token = token;
    this.#refused = refused;
    this.#client = this.#connect();
  }

  stop() {
    clearInterval(this.#reports);
    clearTimeout(this.#retry);
    this.#client.close();
  }

  /** @returns {MqttClient} */
  #connect() {
    return new MqttClient(this.#token, {
      connected: () => {
        this.#client.subscribe(COMMANDS);
        this.#client.publish("ds/V1", this.#heating ? "1" : "0");
        this.#report();
      },
      message: (topic, value) => topic === "downlink/ds/V1" && this.#switchHeater(Number(value) > 0),
      refused: this.#refused,
      lost: () => (this.#retry = setTimeout(() => (this.#client = this.#connect()), RETRY_MS)),
    });
  }

  /** @param {boolean} on */
  #switchHeater(on) {
    this.#heating = on;
    this.#report();
  }

  #report() {
    this.#temperature += ((this.#heating ? 34 : 18) - this.#temperature) / 12 + (Math.random() - 0.5) * 0.4;
    const humidity = 104 - 2 * this.#temperature + Math.random() * 2;
    const values = { V2: this.#temperature.toFixed(1), V3: humidity.toFixed(0), V4: this.#heating ? "Heating" : "Idle" };
    this.#client.publish("batch_ds", JSON.stringify(values));
  }
}
