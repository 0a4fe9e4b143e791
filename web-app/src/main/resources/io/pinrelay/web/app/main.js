import "./ui/theme.js";
import "./shell/app-shell.js";
