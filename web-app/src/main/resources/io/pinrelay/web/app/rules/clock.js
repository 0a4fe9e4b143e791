// Times of day. Timers and the phone apps' time rules count seconds of the UTC day; people read their own clock.

const DAY = 86_400;

export const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short", timeZone: "UTC" });
const exactClock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", timeZone: "UTC" });

/** @param {number} second */
const ofDay = (second) => ((second % DAY) + DAY) % DAY;

/** How many seconds a zone is ahead of UTC today, or NaN if the browser does not know it. @param {string} timeZone */
function offsetOf(timeZone) {
  try {
    const named = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }).format();
    const [, sign = "+", time = "00:00"] = /GMT([+-])([\d:]+)/.exec(named) ?? [];
    return sign === "+" ? secondOf(time) : -secondOf(time);
  } catch {
    return NaN;
  }
}

/** @param {string} time such as 06:30 */
export function secondOf(time) {
  const [hours, minutes, seconds = 0] = time.split(":").map(Number);
  return hours * 3600 + minutes * 60 + seconds;
}

/** What our clock shows when a zone's shows this. @param {number} second */
export const toOwn = (second, zone = "UTC") => ofDay(second - offsetOf(zone) + offsetOf(ownZone));

/** @param {number} second of our day */
export const toUtc = (second) => ofDay(second - offsetOf(ownZone));

/** As the reader is used to. @param {number} second */
export const spoken = (second) => (Number.isFinite(second) ? (second % 60 ? exactClock : clock).format(second * 1000) : "no time");

/** As a time field has it. @param {number} second */
export const typed = (second) => (Number.isFinite(second) ? new Date(second * 1000).toISOString().slice(11, second % 60 ? 19 : 16) : "");
