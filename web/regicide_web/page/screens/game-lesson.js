/** The guided first game on the board. */

import { h } from "../core/dom.js";
import { STEPS } from "../game/lesson.js";
import { sameMove } from "../game/selection.js";
import { moveText, rich } from "../parts/words.js";

/** @param {import("../game/lesson.js").Step} step */
export function lessonPanel(step) {
  return h(
    "section.panel.finding.lesson",
    { key: step.title, "aria-label": "Lesson" },
    h("h3", {}, step.title, h("small", {}, `${STEPS.indexOf(step) + 1}/${STEPS.length}`)),
    h("p", {}, rich(step.text)),
  );
}

/** Any cards can be tried out, but only the lesson's move is made.
 * @param {DockPlan} plan @param {Api.Move} taught @param {Api.Move | undefined} selected
 * @returns {DockPlan} */
export function lessonPlan(plan, taught, selected) {
  const these = taught.cards?.length === 1 ? "the marked card" : "both marked cards";
  return {
    ...plan,
    prompt: moveText(taught),
    note: selected ? plan.note : `Tap ${these}, and confirm.`,
    offer: plan.offer && { ...plan.offer, marked: taught.cards },
    tools: plan.tools.filter((tool) => tool && /undo|redo/.test(tool.icon)),
    primary: sameMove(selected, taught) ? plan.primary : { label: plan.primary.label },
  };
}
