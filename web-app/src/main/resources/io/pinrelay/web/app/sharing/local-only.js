import { nothing } from "lit";
import { isLoopback } from "../devices/address.js";
import { notice } from "../ui/page.js";

/** Stands under a link that is meant for someone else, if it would lead them to their own machine. @param {string} link */
export const localOnly = (link) =>
  isLoopback(new URL(link).hostname.replace(/^\[|]$/g, ""))
    ? notice("This link works only on this computer. Open the app by the server's name to get one for others.")
    : nothing;
