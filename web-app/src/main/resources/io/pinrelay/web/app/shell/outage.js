// What the app does when its server is away, or has been replaced by another release.
import { nothing } from "lit";
import { noteReachable, server } from "../api/client.js";
import { notice } from "../ui/page.js";

const RETRY_MS = 2000;

export const outageBanner = () => (server.reachable ? nothing : notice("The server cannot be reached. Trying again…", "warn"));

/** Asks after a server that is away until it is back. @param {() => void} changed */
export function watchServer(changed) {
  server.addEventListener("change", async () => {
    changed();
    while (!server.reachable) {
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
      if ((await statusOf("/healthz")) === 200) noteReachable(true);
    }
  });
  addEventListener("unhandledrejection", ({ reason }) => reason instanceof TypeError && reloadIfReplaced());
}

/**
 * A browser never asks again for a module that failed, so only a reload helps: now if the server has other files than
 * this page began with, or else once the server is back.
 * @param {unknown} error
 */
export async function recoverFromFailedImport(error) {
  const status = await reloadIfReplaced();
  if (status === 200) {
    console.error(error);
  } else if (status !== 404) {
    noteReachable(false);
    server.addEventListener("change", () => location.reload(), { once: true });
  }
}

/** Files are served under the hash of their release, so this one is missing when the release has changed. */
async function reloadIfReplaced() {
  const status = await statusOf(import.meta.url);
  if (status === 404) location.reload();
  return status;
}

/** @param {string} url */
const statusOf = (url) =>
  fetch(url, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(5000) }).then(
    ({ status }) => status,
    () => 0,
  );
