// The dialogs that make and change a rule.
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";
import { formDialog, openDialog } from "../ui/dialog.js";
import { FieldError } from "../ui/form.js";
import { icon } from "../ui/icon.js";
import { requireADay } from "../ui/weekdays.js";
import { pinFields } from "../widgets/catalog.js";
import { Blanks, phrase } from "./blanks.js";
import { actionsOf, sortOf } from "./sentence.js";
import { addRule, changeRule } from "./store.js";
import { SORTS } from "./triggers.js";

/** @typedef {import("./sentence.js").Rule} Rule */
/** @typedef {import("../live/model.js").Model} Model */

const ACTIONS = { NOTIFY: "notify me", MAIL: "mail me", SETPIN: "set a pin", SET_PROP: "set a widget's property" };

const MESSAGE_HINT = "/pin/ becomes the value or the event, and {DEVICE_NAME} the device's name.";

/** Asks what the rule is about, and then for its sentence. @param {import("./store.js").Section} section */
export async function newRule({ model, rules }) {
  const offered = Object.values(SORTS).filter((sort) => sort !== SORTS.alarm || !rules.some((rule) => sortOf(rule) === "alarm"));
  /** @type {import("./triggers.js").Form | undefined} */
  const sort = await openDialog(
    { title: "New rule" },
    (close) =>
      html`<ul class="card list">
        ${offered.map(
          (each) =>
            html`<li>
              <button class="row" @click=${() => close(each)}>
                <span class="avatar accent">${icon(each.icon)}</span>
                <span class="grow">${each.title}<br /><span class="muted small">${each.example}</span></span>
              </button>
            </li>`,
        )}
      </ul>`,
  );
  if (!sort) return;
  const rule = { ...(sort !== SORTS.alarm && { deviceId: model.devices[0]?.id ?? 0 }), ...sort.start() };
  await fillIn(rule, model, "Add the rule", () => addRule(model.id, rule));
}

/** @param {Rule} rule @param {Model} model */
export function editRule(rule, model) {
  const draft = structuredClone(rule);
  return fillIn(draft, model, "Save", () => changeRule(model.id, rule, draft));
}

/** @param {Rule} draft @param {Model} model @param {string} action @param {() => Promise<unknown>} save */
function fillIn(draft, model, action, save) {
  const sort = SORTS[sortOf(draft)];
  const submit = () => {
    check(draft);
    return save();
  };
  return formDialog({ title: sort.title, action, submit }, (/** @type {() => void} */ redraw) => {
    const blanks = new Blanks(draft, model, redraw);
    return [sort.blanks(blanks), draft.type === "EVENTOR" ? actions(blanks) : nothing];
  });
}

/** The mistakes that are easy to make here, said beside their blanks. The server knows all others. @param {Rule} rule */
function check(rule) {
  /** @type {(wrong: unknown, field: string, message: string) => void} */
  const refuse = (wrong, field, message) => {
    if (wrong) throw new FieldError(field, message);
  };
  const { condition, type } = rule;
  refuse(condition?.type?.endsWith("BETWEEN") && condition.left >= condition.right, "right", "This must be above the first number.");
  refuse(rule.triggerOffline?.seconds > 365 * 86_400, "duration", "A year is the longest.");
  refuse(rule.notifyWhenOfflineIgnorePeriod >= 2 ** 31, "duration", "24 days is the longest.");
  if (rule.triggerTime?.days) requireADay(rule.triggerTime.days);
  if (type === "TIMER") {
    refuse(!(rule.startTime >= 0 || rule.stopTime >= 0), "startTime", "Give a time.");
    for (const half of ["start", "stop"]) refuse(rule[`${half}Time`] >= 0 && !rule[`${half}Value`], `${half}Value`, "Give a value.");
  }
  if (type === "WEBHOOK") {
    /** @type {string[]} */
    const names = (rule.headers ?? []).map((/** @type {Rule} */ { name = "" }) => name.trim().toLowerCase());
    refuse(!/^\s*https?:\/\/[^\s/?#]/i.test(rule.url), "url", "Begin with https:// or http://.");
    refuse(names.some((name) => /[^\w!#$%&'*+.^`|~-]/.test(name)), "headers", "Write one on each line, as Name: value.");
    refuse(rule.body && !names.includes("content-type"), "headers", "A body needs a Content-Type header.");
  }
}

/** @param {Blanks} blanks */
function actions(blanks) {
  const { rule } = blanks;
  const all = actionsOf(rule);
  const add = blanks.steer(() => (rule.actions = [...all, blank("NOTIFY")]));
  /** @param {Rule} action @param {number} place */
  function one(action, place) {
    const change = (/** @type {string} */ type) => Object.assign(action, blank(type, action));
    const remove = blanks.steer(() => (rule.actions = all.toSpliced(place, 1)));
    // Without actions, an event's rule silences its code.
    const needed = all.length === 1 && !rule.triggerEvent;
    const bin = html`<button type="button" class="icon-button" aria-label="Remove action ${place + 1}" @click=${remove}>${icon("trash")}</button>`;
    return html`<div class="rule-action" role="group" aria-label="Action ${place + 1}">
      ${phrase(place === 0 ? "then" : "and", blanks.choice("Action", action.type, ACTIONS, change), needed ? nothing : bin)}
      ${keyed(action.type, details(blanks, action))}
    </div>`;
  }
  return html`${repeat(all, (action) => action, one)}
    <div><button type="button" class="button quiet" @click=${add}>${icon("add")}Add an action</button></div>`;
}

/** What an action of a type begins with, keeping what it had. @param {string} type @param {Rule} [before] */
function blank(type, before = {}) {
  if (!type.startsWith("SET")) return { type, pin: undefined, value: undefined, message: before.message };
  return { type, pin: before.pin ?? pinFields("V1"), message: undefined, ...(type === "SET_PROP" ? { property: "color" } : { property: undefined }) };
}

/** @param {Blanks} blanks @param {Rule} action */
function details(blanks, action) {
  if (String(action.type).startsWith("SET")) {
    const to = [blanks.pin("Pin to set", (action.pin ??= {})), "to", blanks.text("Value", action, "value", { placeholder: action.type === "SET_PROP" ? "#d3435c" : undefined })];
    return action.type === "SETPIN" ? phrase(...to) : phrase("the", blanks.text("Property", action, "property"), "of", ...to);
  }
  const subject = action.type === "MAIL" ? blanks.text("Subject", action, "subject") : nothing;
  return [subject, blanks.text("Message", action, "message", { hint: MESSAGE_HINT })];
}
