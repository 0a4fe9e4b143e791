// Who is signed in. `session.token` is the login token, for the web API and the socket; "change" tells of a new one.
// Call `session.expire()` when the server refuses it: the sign-in form then takes the page's place.
const KEY = "pinrelay.login";

/** @typedef {{token: string, email: string, admin: boolean, renewed: number}} Login */

class Session extends EventTarget {
  /** Whether the last login ended without the user's asking. */
  expired = false;

  /** It is kept in the browser's storage, so it outlives the tab and holds in all of them. @returns {Login | null} */
  get login() {
    return JSON.parse(localStorage.getItem(KEY) ?? "null");
  }

  get token() {
    return this.login?.token;
  }

  /** @param {Login} login */
  begin(login) {
    this.expired = false;
    this.store(login);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Login} login */
  store(login) {
    localStorage.setItem(KEY, JSON.stringify(login));
    this.dispatchEvent(new Event("store"));
  }

  end() {
    localStorage.removeItem(KEY);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string | undefined} token the one that was refused, which a newer login may have replaced by now */
  expire(token = this.token) {
    if (!token || token !== this.token) return;
    this.expired = true;
    this.end();
  }
}

export const session = new Session();

// Another tab has signed in or out.
addEventListener("storage", ({ key, oldValue }) => {
  const replaced = key === null || (key === KEY && JSON.parse(oldValue ?? "{}").token !== session.token);
  if (replaced) session.dispatchEvent(new Event("change"));
});
