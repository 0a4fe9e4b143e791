// The web API, as whoever is signed in. Paths are relative to /api/v1.
//
//   const devices = await api("GET", `/dashboards/${id}/devices`);
//   await api("PUT", path, widget, { headers: { "If-Match": etag } });
//   const response = await request("GET", path);   // for its headers
import { session } from "./session.js";

const PATIENCE_MS = 30_000;

/**
 * @typedef {object} Options
 * @property {Record<string, string | number | boolean | null | undefined>} [query] null and undefined are left out
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 */

export class ApiError extends Error {
  /** @param {number} status of HTTP, or 0 if no answer came @param {string} message for a person to read */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Whether the last request was answered. It sends "change". */
export const server = Object.assign(new EventTarget(), { reachable: true });

/** @param {boolean} reachable */
export function noteReachable(reachable) {
  if (server.reachable === reachable) return;
  server.reachable = reachable;
  server.dispatchEvent(new Event("change"));
}

/** What went wrong, as a sentence. @param {unknown} error */
export function messageOf(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(/^[a-z]+(?=[ ,:]|$)/, (word) => word[0].toUpperCase() + word.slice(1)).replace(/[^.?!]$/, "$&.");
}

/**
 * Gives the answer's JSON, or undefined if it has none.
 * @param {string} method @param {string} path @param {unknown} [body] @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function api(method, path, body, options) {
  const text = await (await request(method, path, body, options)).text();
  return text ? JSON.parse(text) : undefined;
}

/**
 * Gives the response if it is a success.
 * @param {string} method @param {string} path @param {unknown} [body] @param {Options} options
 */
export async function request(method, path, body, { query = {}, headers = {}, signal } = {}) {
  const url = new URL(`/api/v1${path}`, location.href);
  for (const [name, value] of Object.entries(query)) {
    if (value !== null && value !== undefined) url.searchParams.set(name, String(value));
  }
  const { token } = session;
  const json = body === undefined || body === null ? undefined : JSON.stringify(body);
  const all = { ...(token && { Authorization: `Bearer ${token}` }), ...(json && { "Content-Type": "application/json" }), ...headers };
  const response = await send(url, { method, headers: all, body: json }, signal);
  if (response.ok) return response;
  if (response.status === 401) session.expire(token);
  const problem = await response.json().catch(() => ({}));
  throw new ApiError(response.status, problem.cause ?? `the server answered with error ${response.status}`);
}

/** Only the wait for the answer's head is limited: a download may take long. @param {URL} url @param {RequestInit} init @param {AbortSignal} [signal] */
async function send(url, init, signal) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, { ...init, signal: signal ? AbortSignal.any([signal, patience.signal]) : patience.signal });
    noteReachable(true);
    return response;
  } catch (error) {
    if (signal?.aborted) throw error;
    noteReachable(false);
    throw new ApiError(0, "the server cannot be reached");
  } finally {
    clearTimeout(timer);
  }
}

/** Saves an answer as a file, under the name that the server gives it. @param {string} path @param {Options} [options] */
export async function download(path, options) {
  const response = await request("GET", path, undefined, options);
  const name = /filename="([^"]+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  save(await response.blob(), name ?? "pinrelay");
}

/** @param {Blob} content @param {string} name */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
