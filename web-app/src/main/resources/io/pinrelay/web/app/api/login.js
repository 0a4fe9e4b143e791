// Getting a login, keeping it and giving it up.
import { api } from "./client.js";
import { session } from "./session.js";

const HOUR_MS = 3_600_000;
const RENEW_AFTER_MS = 24 * HOUR_MS;

/** @param {{email: string, password: string, app?: string}} credentials */
export async function signIn({ email, password, app }) {
  const { token } = await api("POST", "/login", { email, password, app });
  const me = await api("GET", "/me", undefined, { headers: { Authorization: `Bearer ${token}` } });
  session.begin({ token, email: me.email, admin: me.admin, renewed: Date.now() });
}

/** The browser forgets the token even if the server cannot be told. */
export async function signOut() {
  await api("POST", "/logout").finally(() => session.end());
}

/** Asks who the user is now: an admin's right comes and goes. */
export async function refreshUser() {
  const { token } = session;
  const me = await api("GET", "/me");
  amend(token, { admin: me.admin });
  return me;
}

/** A login ends 14 days after its last renewal, so one that is in use never does. */
export function staySignedIn() {
  const renew = async () => {
    const { login } = session;
    if (!login || Date.now() - login.renewed < RENEW_AFTER_MS) return;
    try {
      await api("POST", "/login/renew");
      amend(login.token, { renewed: Date.now() });
      await refreshUser();
    } catch {
      // There are 13 more days to try in.
    }
  };
  renew();
  setInterval(renew, HOUR_MS);
  document.addEventListener("visibilitychange", () => document.hidden || renew());
}

/** @param {string | undefined} token @param {Partial<import("./session.js").Login>} change */
function amend(token, change) {
  const { login } = session;
  if (login && login.token === token) session.store({ ...login, ...change });
}
