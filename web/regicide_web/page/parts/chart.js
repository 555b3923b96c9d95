/** The chance through a game, with a mark at each notable move. */

import { h } from "../core/dom.js";
import { goalName } from "./hints.js";
import { gradeMark, isNotable } from "./verdict.js";
import { percent } from "./words.js";

/** @typedef {import("../game/review.js").Review} Review */

/** More would hide the line on a phone, so then only the worst moves are marked. */
const MOST_MARKS = 8;
/** A tap that is this close to a mark means that mark. */
const REACH_PIXELS = 22;

/** The chance before and after each choice, by turn. @param {Review} review */
function course({ decisions, summary, turns }) {
  const points = decisions.flatMap(
    ({ turn = 0, playedProbability = 0, loss = 0, usualLoss = 0 }) => [
      { turn, chance: playedProbability + loss - usualLoss },
      { turn: turn + 1, chance: playedProbability },
    ],
  );
  if (points[0]?.turn) points.unshift({ turn: 0, chance: points[0].chance });
  if (summary && !summary.cutShort) {
    points.push({ turn: turns.length, chance: summary.finalProbability ?? 0 });
  }
  return points;
}

/** The turn that a finger or the mouse is at. @param {MouseEvent} event @param {number} last */
function turnAt({ currentTarget, clientX, clientY, type }, last) {
  const plot = /** @type {HTMLElement} */ (currentTarget);
  const marks = [...plot.querySelectorAll(".dot")].map((dot) => {
    const { x, y, width, height } = dot.getBoundingClientRect();
    const away = Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    return { turn: Number(dot.getAttribute("data-turn")), away };
  });
  const [nearest] = marks.sort((one, other) => one.away - other.away);
  if (type === "click" && nearest && nearest.away < REACH_PIXELS) return nearest.turn;
  const { x, width } = plot.getBoundingClientRect();
  return Math.round(((clientX - x) / width) * last);
}

/**
 * An unseen slider lets the arrow keys and a screen reader move along it, as a finger does.
 * @param {Review} review
 * @param {number | undefined} at The turn that is on the board.
 * @param {(turn: number) => void} seek
 */
export function chart(review, at, seek) {
  const last = Math.max(1, review.turns.length);
  const points = course(review);
  const line = points.map(({ turn, chance }) => `${turn},${(1 - chance).toFixed(4)}`).join(" ");
  const chanceAt = (/** @type {number} */ to) => points.findLast(({ turn }) => turn <= to)?.chance;
  const notable = review.decisions.filter(isNotable);
  const isCrowded = notable.length > MOST_MARKS;
  const marks = notable
    .filter(({ grade = "" }) => !isCrowded || /BLUNDER|MISTAKE/.test(grade))
    .map(({ turn = 0, grade }) => {
      const vars = { x: turn / last, y: chanceAt(turn) ?? 0 };
      return h("span.dot", { key: turn, "data-turn": turn, vars }, gradeMark(grade));
    });
  const chance = chanceAt(at ?? last);
  const point = (/** @type {MouseEvent} */ event) => seek(turnAt(event, last));
  const drag = (/** @type {PointerEvent} */ event) =>
    at !== undefined && event.buttons && point(event);
  const slider = h("input", {
    type: "range",
    min: 0,
    max: review.turns.length,
    value: at ?? 0,
    "aria-label": "Move",
    "aria-valuetext": `After ${at ?? 0} of ${review.turns.length} moves`,
    [at === undefined ? "onchange" : "oninput"]: (/** @type {Event} */ { target }) =>
      seek(Number(/** @type {HTMLInputElement} */ (target).value)),
  });
  return h(
    "figure.panel.chart",
    { class: [at !== undefined && "slim"] },
    h(
      "figcaption",
      {},
      `Chance of ${goalName(review.game)}`,
      at !== undefined && chance !== undefined && h("b", {}, percent(chance)),
    ),
    h(
      "div.plot",
      { onclick: point, onpointermove: drag },
      h(
        "svg",
        { viewBox: `0 0 ${last} 1`, preserveAspectRatio: "none", "aria-hidden": true },
        points.length > 0 && h("polygon", { points: `0,1 ${line} ${points.at(-1)?.turn},1` }),
        h("polyline", { points: line }),
      ),
      h(
        "div.axis",
        { "aria-hidden": true },
        ["100%", "50%", "0%"].map((text) => h("span", {}, text)),
      ),
      at !== undefined && h("i.cursor", { vars: { x: at / last } }),
      marks,
      slider,
    ),
  );
}
