/** Games that play on from a puzzle, or from a move of another game. */

import { newGame, randomNumber, titleOf } from "./library.js";

/** The hidden cards are dealt at random. @param {Api.GameState} start @param {string} title */
export function practiceFrom(start, title) {
  const deal = { seed: String(randomNumber()), start, moves: [], own: [] };
  return newGame({ kind: "practice", title, record: { start }, deal });
}

/**
 * A dealt game keeps its hidden cards. One with real cards goes on from the owner's next turn.
 * @param {SavedGame} game
 * @param {Api.TurnReport[]} turns With their states.
 * @param {number} at The first turn that is played anew.
 */
export function practiceAt(game, turns, at) {
  const { deal, record, partnerLevel } = game;
  const title = `From move ${at + 1} of ${titleOf(game)}`.slice(0, 200);
  if (!deal) {
    const start = turns.slice(at).find(({ turn }) => !turn?.seat)?.state;
    return start && { ...practiceFrom(start, title), partnerLevel };
  }
  const isEarlier = (/** @type {number} */ index) => index < at;
  const [own, hinted] = [deal.own.filter(isEarlier), deal.hinted?.filter(isEarlier)];
  const earlier = { ...deal, daily: undefined, moves: deal.moves.slice(0, at), own, hinted };
  return newGame({
    kind: "practice",
    title,
    partnerLevel,
    record: { start: record.start },
    deal: earlier,
  });
}
