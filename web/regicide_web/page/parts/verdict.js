/** The review's word on one move. */

import { h } from "../core/dom.js";
import { isError } from "../game/review.js";
import { reasonList } from "./hints.js";
import { capital, countedPoints, lastWord, moveWords, nextWords, percent, rich } from "./words.js";

/** As in chess. @type {Record<string, string>} */
const MARKS = { great: "!", best: "★", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };
/** @type {Partial<Record<Api.Stake, string>>} */
const STAKES = { STAKE_SILVER: "Silver or better", STAKE_GOLD: "Gold" };
const NOTABLE_SWING = 0.02;

/** @param {Api.Decision} decision */
export function isNotable(decision) {
  return isError(decision) || decision.grade === "GRADE_GREAT";
}

/** @param {Api.Grade} [grade] */
export function gradeMark(grade) {
  const name = lastWord(grade);
  return h("span.grade", { class: [name], "aria-hidden": true }, MARKS[name]);
}

/** @param {Api.Grade} [grade] */
export function gradeName(grade) {
  const name = capital(lastWord(grade));
  return isError({ grade }) ? name : `${name} move`;
}

/** What an error gave up. @param {Api.Decision} decision */
export function costOf({ stake, loss = 0, stakeLost = loss }) {
  const goal = stake && STAKES[stake];
  return `${countedPoints(-stakeLost)}${goal ? ` of ${goal}` : ""}`;
}

/** @param {Api.Decision} decision */
export function verdictHeading(decision) {
  const { grade } = decision;
  const cost = isError(decision) && h("small", {}, costOf(decision));
  const name = decision.hinted ? "Made on a hint" : gradeName(grade);
  return h("header", {}, gradeMark(grade), h("h2", {}, name), cost);
}

/** @param {string} label @param {Api.Move} move @param {number} [chance] @param {string[]} [names] */
function line(label, move, chance, names) {
  return h(
    "p.line",
    {},
    h("small", {}, label),
    h("span.what", {}, moveWords(move), nextWords(move, names)),
    h("b.chance", {}, percent(chance)),
  );
}

/** @param {Api.Decision} decision @param {string[]} [names] From the mover's seat. */
export function verdict(decision, names) {
  const { played = {}, best = {} } = decision;
  return h(
    "section.panel.verdict",
    {},
    verdictHeading(decision),
    line("Played", played, decision.playedProbability, names),
    isError(decision) && line("Better", best, decision.bestProbability, names),
    reasonList(decision.reasons),
  );
}

/** What came to light after a move, if it mattered. @param {Api.Swing} [swing] */
export function luckNote({ change = 0, events = [] } = {}) {
  if (!events.length || Math.abs(change) < NOTABLE_SWING) return null;
  const name = h(
    "b",
    {},
    `${change > 0 ? "Good" : "Bad"} luck followed, ${countedPoints(change)}: `,
  );
  return h("p.help", {}, name, rich(`${events.join("; ")}.`));
}
