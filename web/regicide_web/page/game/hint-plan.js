/** What the last hints planned, so that the next one can keep to it. */

import { moveKey } from "./selection.js";

export class HintPlan {
  /** By the moves that lead up to each. @type {Map<string, Api.Move>} */
  #moves = new Map();

  /** @param {Api.GameRecord} record */
  nextIn(record) {
    return this.#moves.get(keyOf(record));
  }

  /** @param {Api.GameRecord} record @param {Api.Recommendation} best */
  note(record, { move = {}, plannedDiscard: cards, plannedPlay }) {
    /** @type {Api.Move | undefined} */
    const payment = cards && { kind: "MOVE_KIND_DISCARD", cards };
    const line = [move];
    for (const next of [payment, plannedPlay]) {
      if (!next) continue;
      this.#moves.set(keyOf(record, line), next);
      line.push(next);
    }
  }
}

/** @param {Api.GameRecord} record @param {Api.Move[]} [more] */
function keyOf({ turns = [] }, more = []) {
  return [...turns.map(({ move = {} }) => move), ...more].map(moveKey).join();
}
