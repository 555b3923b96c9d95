/** A second try at a move that the review faults. */

import { onRefusal, recommend } from "../core/api.js";
import { searchFor } from "../core/settings.js";
import { Posed } from "./posed.js";
import { sameMove } from "./selection.js";

/** @type {Partial<Record<Api.Stake, Api.Objective>>} */
const OBJECTIVES = {
  STAKE_SILVER: "OBJECTIVE_SILVER",
  STAKE_GOLD: "OBJECTIVE_GOLD",
};

/** @typedef {"best" | "equal" | "better" | "worse" | "same"} Verdict */

export class Puzzle extends Posed {
  /** The latest try. Its verdict is absent while the solver thinks.
   * @type {{move: Api.Move, verdict?: Verdict, drawback?: string, refusal?: string} | undefined} */
  attempt;

  /**
   * @param {import("./review.js").Review} review
   * @param {Api.Decision} decision
   * @param {AbortSignal} signal
   * @param {() => void} onChange
   */
  constructor(review, decision, signal, onChange) {
    const { game, summary } = review;
    const {
      start,
      firstPlayer,
      names,
      turns = [],
    } = review.viewAt(decision.turn ?? 0).record ?? {};
    const record = { start, firstPlayer, names, turns: turns.slice(0, decision.turn ?? 0) };
    super(record, signal, onChange);
    const search = searchFor(game);
    const objective = (decision.stake && OBJECTIVES[decision.stake]) ?? search.objective;
    this.question = { ...search, levels: summary?.levels ?? search.levels, record, objective };
    this.decision = decision;
  }

  get isSolved() {
    return this.attempt?.verdict === "best" || this.attempt?.verdict === "equal";
  }

  /** @param {Api.Move} move */
  try(move) {
    /** @type {NonNullable<Puzzle["attempt"]>} */
    const attempt = { move };
    const finish = (/** @type {Partial<typeof attempt>} */ outcome) => {
      Object.assign(attempt, outcome);
      this.onChange();
    };
    this.attempt = attempt;
    this.selection.clear();
    this.#judge(move).then(
      finish,
      onRefusal(({ message }) => finish({ refusal: message })),
    );
    this.onChange();
  }

  /** By one search of the three moves.
   * @param {Api.Move} move @returns {Promise<{verdict: Verdict, drawback?: string}>} */
  async #judge(move) {
    const { best = {}, played = {} } = this.decision;
    if (sameMove(move, best)) return { verdict: "best" };
    const isSame = sameMove(move, played);
    const request = { ...this.question, moves: [best, played, move], explain: true };
    const { recommendations = [], explanation } = await recommend(request, this.signal);
    const place = (/** @type {Api.Move} */ one) =>
      recommendations.findIndex((each) => sameMove(each.move, one));
    const drawback = explanation?.drawbacks?.find((each) => sameMove(each.move, move))?.sentence;
    if (isSame) return { verdict: "same", drawback };
    const isEqual = place(move) < place(best) || recommendations[place(move)]?.tied;
    if (isEqual) return { verdict: "equal" };
    return { verdict: place(move) > place(played) ? "worse" : "better", drawback };
  }
}
