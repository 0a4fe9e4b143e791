// Light or dark. CSS needs only the tokens. What paints a canvas reads colorOf("--muted"), and again at theme's "change".
/** @typedef {"system" | "light" | "dark"} Choice */

const KEY = "pinrelay.theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {string} token */
export const colorOf = (token) => getComputedStyle(document.documentElement).getPropertyValue(token);

class Theme extends EventTarget {
  get choice() {
    return /** @type {Choice} */ (localStorage.getItem(KEY) ?? "system");
  }

  set choice(choice) {
    localStorage.setItem(KEY, choice);
    this.apply();
  }

  get dark() {
    return this.choice === "system" ? systemIsDark.matches : this.choice === "dark";
  }

  apply() {
    document.documentElement.dataset.theme = this.dark ? "dark" : "light";
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", colorOf("--page"));
    this.dispatchEvent(new Event("change"));
  }
}

export const theme = new Theme();

systemIsDark.addEventListener("change", () => theme.apply());
addEventListener("storage", ({ key }) => key === KEY && theme.apply());
theme.apply();
