import "./ui/theme.js";
import "./shell/app-shell.js";
import { staySignedIn } from "./api/login.js";

staySignedIn();

// In a tab, the browser's own page for a server that is away will do.
if (matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone")) import("./shell/installed.js");
