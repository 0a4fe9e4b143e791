// An app on the home screen has no address bar to try again from, so a worker stands in while the server is away.
const WORKER = "/app/install/offline.js";

const policy = Reflect.get(window, "trustedTypes")?.createPolicy("offline", { createScriptURL: () => WORKER });

// Browsers refuse a worker from a server whose certificate they do not trust. The app works without.
navigator.serviceWorker?.register(policy?.createScriptURL("") ?? WORKER, { scope: "/" }).catch(console.warn);
