// @ts-check
// A lamp with a thermometer. Usage: node firmware.js HOST PORT TOKEN [CERTIFICATE.pem]
'use strict';

// @ts-expect-error The library ships no types.
const { Blynk, SslClient, TcpClient } = require('blynk-library');

const [addr, port, token, certificate] = process.argv.slice(2);
const connector = certificate
  ? new SslClient({ addr, port: Number(port), ca: [certificate], servername: 'localhost' })
  : new TcpClient({ addr, port: Number(port) });

// Without a board of our own the library would look for the GPIO pins of the machine that runs the tests.
const board = { init() {}, process: () => true };
const blynk = new Blynk(token, { connector, board });

const lamp = new blynk.VirtualPin(1);
const lampState = new blynk.VirtualPin(2);
const thermometer = new blynk.VirtualPin(3);

blynk.on('connect', () => blynk.syncVirtual(1));
blynk.on('error', (/** @type {string} */ reason) => console.log('The library will try again after', reason));
lamp.on('write', (/** @type {string[]} */ values) => lampState.write(['lamp', ...values]));
thermometer.on('read', () => thermometer.write(21.5));

// Ends with the test that started it, however that ends.
process.stdin.on('end', () => process.exit()).resume();
