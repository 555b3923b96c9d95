/** How each drilled puzzle has gone, and when it comes back. */

import { isObject, misfit, TEXT, WHOLE } from "../core/shapes.js";
import { readJson, write } from "../core/storage.js";

const PROGRESS = { id: TEXT, "streak?": WHOLE, "due?": WHOLE };

/** The user's date, in days since 1970. */
export function today() {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / 86_400_000;
}

/** @param {unknown} list @returns {Api.DrillProgress[]} Without what is damaged. */
function sound(list) {
  const kept = Array.isArray(list) ? list.filter((one) => misfit(one, PROGRESS) === undefined) : [];
  return kept.map(({ id, streak, due }) => ({ id, streak, due }));
}

export function drillProgress() {
  const stored = readJson("drills");
  return sound(isObject(stored) && stored.drills);
}

/** Of two for one puzzle, the one that is due later comes from the later try. @param {unknown} news */
export function keepProgress(news) {
  if (!sound(news).length) return;
  const all = [...drillProgress(), ...sound(news)];
  all.sort((one, other) => (one.due ?? 0) - (other.due ?? 0));
  const drills = [...new Map(all.map((one) => [one.id, one])).values()];
  write("drills", JSON.stringify({ version: 1, drills }));
}
