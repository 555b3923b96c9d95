/** What shows between the turns of people who share the phone: only what the whole table knows. */

import { h } from "../core/dom.js";
import { seatName } from "../parts/words.js";

/** @typedef {import("./game.js").GameScreen} GameScreen */

/** @param {GameScreen} screen */
export function coverPanel({ names, status }) {
  return h(
    "section.cover",
    {},
    h("h2", {}, `Pass the phone to ${seatName(status.seat, names)}`),
    h("p", {}, "Everyone else, look away."),
  );
}

/** @param {GameScreen} screen @param {DockPlan["tools"]} tools @returns {DockPlan} */
export function coverPlan({ session, status, names }, tools) {
  const name = seatName(status.seat, names);
  return {
    prompt: `${name} is next`,
    note: "No hand shows until you tap.",
    tools,
    primary: { label: `I am ${name}: show my hand`, run: () => session.handOver() },
  };
}
