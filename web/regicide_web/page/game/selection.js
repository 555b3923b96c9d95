/** The move that the user is putting together, and the referee's word on it. */

import { onRefusal } from "../core/api.js";
import { JESTER, sorted } from "../parts/cards.js";

/** @param {Api.Move} [one] @param {Api.Move} [other] */
export function sameMove(one, other) {
  return Boolean(one && other && moveKey(one) === moveKey(other));
}

/** @param {Api.Move} move */
export function moveKey({ kind, cards, nextPlayer = 0 }) {
  return `${kind} ${sorted(cards)} ${nextPlayer}`;
}

/** @param {Api.GameState} [state] @returns {Api.MoveKind} What choosing cards means there. */
export function cardMoveKind(state) {
  return state?.phase === "PHASE_DISCARD" ? "MOVE_KIND_DISCARD" : "MOVE_KIND_PLAY";
}

/** @param {Api.Move} [move] */
export function namesNextPlayer(move) {
  return move?.kind === "MOVE_KIND_PLAY" && String(move.cards) === JESTER;
}

export class Selection {
  /** @type {Api.Move | undefined} */
  move;
  /** Absent until the referee has answered. @type {Api.MoveReport | undefined} */
  report;

  /**
   * @param {(move: Api.Move) => Promise<Api.MoveReport>} trial
   * @param {() => void} onChange
   */
  constructor(trial, onChange) {
    this.trial = trial;
    this.onChange = onChange;
  }

  get cards() {
    return this.move?.cards ?? [];
  }

  /** @param {Api.Move} [move] @param {Api.MoveReport[]} [known] Moves that need no trial. */
  set(move, known = []) {
    this.move = move?.cards?.length === 0 ? undefined : move;
    this.report = known.find((report) => sameMove(report.move, move));
    this.#judged = Promise.resolve();
    if (move && this.move && !this.report) {
      const take = (/** @type {Api.MoveReport} */ report) => {
        if (this.move !== move) return;
        this.report = report;
        this.onChange();
      };
      this.#judged = this.trial(move).then(
        take,
        onRefusal(({ message }) => take({ refusal: message })),
      );
    }
    this.onChange();
  }

  clear() {
    this.move = this.report = undefined;
  }

  /** A quick thumb may confirm before the verdict is in. @param {(move: Api.Move) => void} make */
  confirm(make) {
    const { move } = this;
    const finish = () => {
      if (move && move === this.move && this.report && !this.report.refusal) make(move);
    };
    if (this.report) finish();
    else this.#judged.then(finish);
  }

  #judged = Promise.resolve();
}
