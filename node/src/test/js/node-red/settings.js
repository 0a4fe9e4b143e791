// @ts-check
// Node-RED without a server of its own, and without a word to anyone but the relay.
// Usage: RELAY_URL=ws://HOST:PORT/websockets RELAY_TOKEN=TOKEN npx node-red --settings settings.js --userDir FOLDER
'use strict';

module.exports = {
  flowFile: `${__dirname}/flows.json`,
  credentialSecret: false,
  httpAdminRoot: false,
  httpNodeRoot: false,
  uiHost: '127.0.0.1',
  telemetry: { enabled: false, updateNotification: false },
  externalModules: { autoInstall: false, palette: { allowInstall: false }, modules: { allowInstall: false } },
};

// Ends with the test that started it, however that ends.
process.stdin.on('end', () => process.exit()).resume();
