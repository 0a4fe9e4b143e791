// The dialog that edits a chart. It writes only the settings that were touched, so every other field stays as it was.
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";
import { FIRST_SELECTOR, FIRST_TAG } from "../live/model.js";
import { formDialog } from "../ui/dialog.js";
import { useStyles } from "../ui/element.js";
import { FieldError, field, select } from "../ui/form.js";
import { icon } from "../ui/icon.js";
import { pinFields } from "../widgets/catalog.js";
import { storedColor } from "../widgets/color.js";
import { choice, flag, number, pin, target, text } from "../widgets/setting.js";
import { PALETTE, colorOfStream } from "./lines.js";
import { PERIODS, firstPeriodOf, periodsOf } from "./periods.js";

/** @typedef {import("../widgets/setting.js").Draft} Draft */
/** @typedef {import("../widgets/setting.js").Setting} Setting */
/** @typedef {import("../live/model.js").Model} Model */

const STYLE = choice("graphType", "Style", [["LINE", "Line"], ["FILLED_LINE", "Area"], ["BAR", "Bars"], ["BINARY", "Steps"]]);
const AXIS = choice("axis", "Axis", [["left", "Left"], ["right", "Right"]]);
const MERGER = choice("functionType", "Of the tag's devices", [["AVG", "Mean"], ["MIN", "Minimum"], ["MAX", "Maximum"], ["SUM", "Sum"], ["MED", "Median"]]);

/**
 * As `editWidget`, which calls it.
 * @param {Draft} widget @param {import("../live/board.js").Board} board @param {(changed: Draft) => unknown} [save]
 */
export default async function editChart(widget, { model }, save) {
  await useStyles(import.meta.url, "chart.css");
  const draft = structuredClone(widget);
  draft.dataStreams = draft.dataStreams?.filter(Boolean) ?? [];
  if (draft.dataStreams.length === 0) addStream(draft, model);

  async function submit() {
    const unwired = draft.dataStreams.findIndex((/** @type {Draft} */ stream) => !(stream.pin?.pin >= 0));
    if (unwired >= 0) throw new FieldError(`${unwired}.pin.pin`, "Choose a pin.");
    if (draft.overrideYAxis && !((draft.yAxisMin ??= 0) < (draft.yAxisMax ??= 0))) throw new FieldError("yAxisMax", "This must be above the minimum.");
    draft.selectedPeriods ??= periodsOf(draft).map(({ names }) => names[0]);
    await save?.(draft);
    return draft;
  }

  return formDialog({ title: "Chart", action: "Save", submit }, (/** @type {() => void} */ redraw) => {
    const draw = drawing(draft, "", redraw);
    const add = () => {
      addStream(draft, model);
      redraw();
    };
    return html`${draw(text("label", "Label"))}
      ${repeat(draft.dataStreams, (stream) => stream, (_, place) => streamFields(draft.dataStreams, place, model, redraw))}
      ${draft.dataStreams.length < PALETTE.length ? html`<button type="button" class="button" @click=${add}>${icon("add")}Add a line</button>` : nothing}
      ${periodFields(draft, redraw)} ${draw(flag("overrideYAxis", "Fix the left axis"))}
      ${draft.overrideYAxis ? html`<div class="fields">${[number("yAxisMin", "Minimum"), number("yAxisMax", "Maximum")].map(draw)}</div>` : nothing}`;
  });
}

/** @param {Draft} chart @param {Model} model */
function addStream({ dataStreams }, model) {
  const targetId = dataStreams.at(-1)?.targetId ?? model.devices[0]?.id ?? 0;
  dataStreams.push({ graphType: "LINE", functionType: "AVG", targetId, pin: pinFields("") });
}

/** Draws settings that write straight into a part of the draft. @param {Draft} part @param {string} prefix @param {() => void} redraw */
const drawing = (part, prefix, redraw) => (/** @type {Setting} */ setting) => {
  const onInput = (/** @type {unknown} */ value) => {
    setting.put(part, value);
    if (setting.steers) redraw();
  };
  return setting.draw({ name: prefix + setting.name, value: setting.get(part), onInput }, { ...part, deviceId: part.targetId });
};

/** @param {Draft[]} streams @param {number} place @param {Model} model @param {() => void} redraw */
function streamFields(streams, place, model, redraw) {
  const stream = streams[place];
  const draw = drawing(stream, `${place}.`, redraw);
  const device = { ...target(model), get: () => stream.targetId ?? 0, put: (/** @type {Draft} */ _, /** @type {string} */ id) => (stream.targetId = Number(id)) };
  const onTag = stream.targetId >= FIRST_TAG && stream.targetId < FIRST_SELECTOR;
  const paint = (/** @type {string} */ hex) => (stream.color = storedColor(hex));
  const remove = () => {
    streams.splice(place, 1);
    redraw();
  };
  return html`<div class="card chart-stream" role="group" aria-label="Line ${place + 1}">
    <div class="cluster">
      <h3 class="grow">Line ${place + 1}</h3>
      ${streams.length > 1 ? html`<button type="button" class="icon-button" aria-label="Remove line ${place + 1}" @click=${remove}>${icon("trash")}</button>` : nothing}
    </div>
    <div class="fields">
      ${[device, pin(model, "Pin", { paths: ["pin"], sorts: "VAD" })].map(draw)} ${onTag ? draw(MERGER) : nothing}
    </div>
    <div class="fields">${[text("title", "Name"), text("suffix", "Unit")].map(draw)}</div>
    <div class="fields thirds">
      ${[STYLE, AXIS].map(draw)}
      ${field({ label: "Colour", name: `${place}.color`, type: "color", value: colorOfStream(stream, place), onInput: paint })}
    </div>
    ${draw(flag("connectMissingPointsEnabled", "Draw across gaps"))}
  </div>`;
}

/** @param {Draft} chart @param {() => void} redraw */
function periodFields(chart, redraw) {
  const offered = periodsOf(chart);
  const flip = (/** @type {import("./periods.js").Period} */ period) => {
    const chosen = PERIODS.filter((each) => offered.includes(each) !== (each === period));
    if (chosen.length > 0) chart.selectedPeriods = chosen.map(({ names }) => names[0]);
    redraw();
  };
  const options = offered.map(({ names, title }) => ({ value: names[0], label: title }));
  const first = select({ label: "Opens with", name: "period", value: firstPeriodOf(chart).names[0], options, onInput: (name) => (chart.period = name) });
  return html`<div class="field" role="group" aria-label="Periods">
      <label><span>Periods</span></label>
      <div class="segmented chart-periods">
        ${PERIODS.map((each) => html`<button type="button" aria-pressed=${offered.includes(each)} title=${each.title} @click=${() => flip(each)}>${each.label}</button>`)}
      </div>
    </div>
    ${keyed(offered.length, first)}`;
}
