// Reads and changes rules. A change of a rule that someone else has changed since it was read is refused.
import { ApiError, api, request } from "../api/client.js";
import { withoutProperties } from "../api/version.js";
import { inPlainWords } from "./problems.js";

const TRIES = 4;

/** @typedef {import("./sentence.js").Rule} Rule */
/** @typedef {{model: import("../live/model.js").Model, rules: Rule[]}} Section */

/** @param {number} dashboard */
const pathOf = (dashboard) => `/dashboards/${dashboard}/rules`;

/** @returns {Promise<Section[]>} */
export async function readSections() {
  /** @type {{id: number}[]} */
  const dashboards = await api("GET", "/dashboards");
  return Promise.all(
    dashboards.map(async ({ id }) => {
      const [model, rules] = await Promise.all([api("GET", `/dashboards/${id}`), api("GET", pathOf(id))]);
      return { model: { widgets: [], devices: [], tags: [], ...model }, rules };
    }),
  );
}

/** @type {(dashboard: number, rule: Rule) => Promise<unknown>} */
export const addRule = (dashboard, rule) => api("POST", pathOf(dashboard), stored(rule)).catch(reword);

/** Without `changed` it is deleted. @param {number} dashboard @param {Rule} seen @param {Rule} [changed] */
export async function changeRule(dashboard, seen, changed) {
  // The version is the whole dashboard's, so it tells only that nothing came between our look at the rule and our change.
  for (let tries = 1; ; tries++) {
    const response = await request("GET", pathOf(dashboard));
    const current = (await response.json()).find((/** @type {Rule} */ { id }) => id === seen.id);
    if (!current || JSON.stringify(stored(current)) !== JSON.stringify(stored(seen))) {
      throw new ApiError(412, "this rule was changed elsewhere in the meantime, so your change was not made");
    }
    const headers = { "If-Match": withoutProperties(response.headers.get("ETag") ?? "") };
    try {
      return await api(changed ? "PUT" : "DELETE", `${pathOf(dashboard)}/${seen.id}`, changed && stored(changed), { headers }).catch(reword);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 412) || tries === TRIES) throw error;
    }
  }
}

/** Without what the server adds, and a timer's last write. @param {Rule} rule */
const stored = (rule) => ({ ...rule, id: undefined, problem: undefined, value: undefined });

/** @param {unknown} error */
function reword(error) {
  throw error instanceof ApiError ? new ApiError(error.status, inPlainWords(error.message)) : error;
}
