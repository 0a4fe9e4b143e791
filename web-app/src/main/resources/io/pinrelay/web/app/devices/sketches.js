// Programs that connect a device. Like the manual's, each takes commands on V1 and reports on V2.
// Whatever is filled in goes through the quoting of its language.

/** @typedef {{name: string, token: string, host: string, port: number, tls: boolean}} Blanks */
/** @typedef {{about: string, code: string}} Step */
/** @typedef {{title: string, onBoard?: boolean, steps: (blanks: Blanks) => Step[]}} Sketch */

const CERTIFICATE = "relay.pem";

/** Octal, since a hexadecimal escape has no end. `??` may begin a trigraph. @param {string} text */
const cpp = (text) =>
  `"${text.replace(/["\\]|\?(?=\?)|(?<=\?)\?|[\p{C}\p{Zl}\p{Zp}]/gu, (char) =>
    /["\\?]/.test(char) ? `\\${char}` : [...new TextEncoder().encode(char)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join(""),
  )}"`;

/** @param {string} text */
const python = (text) => JSON.stringify(text);

/** @param {string} text */
const shell = (text) => (/^[\w.:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** @param {Blanks} blanks */
const authority = ({ host, port }) => `${host.includes(":") ? `[${host}]` : host}:${port}`;

const ESP32 = {
  header: "BlynkSimpleEsp32",
  level: "lit",
  trust: `R"(\nPASTE ${CERTIFICATE} HERE\n)"`,
};

const ESP8266 = {
  header: "BlynkSimpleEsp8266",
  level: "!lit",
  trust: `"PASTE THE FINGERPRINT HERE"`,
};

/** @param {typeof ESP32} board @returns {Sketch["steps"]} */
const arduino =
  ({ header, level, trust }) =>
  ({ name, token, host, port, tls }) => [
    {
      about: "In the Arduino IDE, install the library “Blynk”. Fill in your Wi-Fi, and upload this.",
      code: `#define BLYNK_TEMPLATE_ID "TMPL0"
#define BLYNK_TEMPLATE_NAME ${cpp(name)}
#define BLYNK_PRINT Serial
#include <${header}${tls ? "_SSL" : ""}.h>

const char ssid[] = "YOUR WI-FI";
const char password[] = "ITS PASSWORD";
const char token[] = ${cpp(token)};
const char server[] = ${cpp(host)};${tls ? `\nconst char trusted[] = ${trust};` : ""}

const int ledPin = 2;
bool lit = false;
BlynkTimer timer;

// V1 switches the LED.
BLYNK_WRITE(V1) {
  lit = param.asInt();
  digitalWrite(ledPin, ${level});
}

BLYNK_CONNECTED() {
  Blynk.virtualWrite(V1, lit ? 1 : 0);
}

// V2 is the Wi-Fi signal, until you have a sensor.
void report() {
  Blynk.virtualWrite(V2, WiFi.RSSI());
}

void setup() {
  Serial.begin(115200);
  pinMode(ledPin, OUTPUT);
  digitalWrite(ledPin, ${level});
  Blynk.begin(token, ssid, password, server, ${port}${tls ? ", trusted" : ""});
  timer.setInterval(2000L, report);
}

void loop() {
  Blynk.run();
  timer.run();
}`,
    },
  ];

/** @type {Sketch["steps"]} */
const blynklib = ({ token, host, port, tls }) => [
  { about: "Install the library.", code: "pip install blynklib==0.2.6" },
  {
    about: "Save this as device.py, and run it.",
    code: `import random, time, blynklib

blynk = blynklib.Blynk(
    ${python(token)},
    server=${python(host)},
    port=${port},${tls ? `\n    ssl_cert=${python(CERTIFICATE)},` : ""}
    log=print,
)
lamp = "0"

@blynk.handle_event("write V1")
def switch(pin, values):
    global lamp
    lamp = values[0]
    print("The lamp is now", lamp)

@blynk.handle_event("connect")
def connected():
    blynk.virtual_write(1, lamp)

due = 0
while True:
    blynk.run()
    if blynk.connected() and time.time() > due:
        due = time.time() + 2
        blynk.virtual_write(2, random.randint(18, 24))`,
  },
];

/** @type {Sketch["steps"]} */
function mosquitto({ token, host, port, tls }) {
  const login = `-h ${shell(host)} -p ${port}${tls ? ` --cafile ${CERTIFICATE}` : ""} \\\n  -u device -P ${shell(token)} \\\n `;
  return [
    { about: "Stay online, and print each command. Any MQTT client will do.", code: `mosquitto_sub ${login} -t 'downlink/#' -v` },
    { about: "In another terminal, send a value to V2.", code: `mosquitto_pub ${login} -q 1 -t ds/V2 -m 21.5` },
  ];
}

/** @type {Sketch["steps"]} */
function curl(blanks) {
  const { token, tls } = blanks;
  const call = (/** @type {string} */ path) =>
    `curl ${tls ? `--cacert ${CERTIFICATE} ` : ""}${shell(`${tls ? "https" : "http"}://${authority(blanks)}/${encodeURIComponent(token)}/${path}`)}`;
  return [
    { about: "Send a value to V2. HTTP keeps no connection, so the device does not count as online.", code: call("update/V2?value=21.5") },
    { about: "Read it back.", code: call("get/V2") },
  ];
}

/** @type {Sketch[]} */
export const sketches = [
  { title: "ESP32", onBoard: true, steps: arduino(ESP32) },
  { title: "ESP8266", onBoard: true, steps: arduino(ESP8266) },
  { title: "Python", steps: blynklib },
  { title: "MQTT", steps: mosquitto },
  { title: "curl", steps: curl },
];

/** @param {Blanks} blanks @returns {Step} */
const fetchCertificate = (blanks) => ({
  about: `Save the server’s certificate as ${CERTIFICATE}, and print its fingerprint. If an authority has signed it, put the authority’s into that file.`,
  code: `openssl s_client -connect ${shell(authority(blanks))} </dev/null 2>/dev/null \\
  | openssl x509 | tee ${CERTIFICATE} | openssl x509 -noout -fingerprint -sha1`,
});

/** @param {Sketch} sketch @param {Blanks} blanks */
export const stepsOf = (sketch, blanks) => [...(blanks.tls ? [fetchCertificate(blanks)] : []), ...sketch.steps(blanks)];
