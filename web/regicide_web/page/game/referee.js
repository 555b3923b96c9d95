/** Asking the referee about a stored game, and keeping what it says. */

import { call } from "../core/api.js";
import { dealOf, standingOf } from "./library.js";

/**
 * @param {SavedGame} game
 * @param {Pick<Api.PlayGameRequest, "trials" | "statesFrom" | "people" | "viewer" | "knownTurns">} extras
 * @param {AbortSignal} signal
 * @returns {Promise<Ruling>}
 */
export function ruleOn({ deal, record, partnerLevel, guessed }, extras, signal) {
  if (!deal) {
    const { trials, statesFrom, knownTurns } = extras;
    const request = { record, defeatedIsGuess: guessed, trials, statesFrom, knownTurns };
    return call("GameService/FollowGame", request, signal);
  }
  const { moves, people, names, hinted, start } = deal;
  const { players, rules } = record.start ?? {};
  const table = start ? { start } : { players, rules };
  const seats = { people, names, partnerLevel: partnerLevel ?? undefined };
  const request = { deal: dealOf(deal), moves, hinted, ...table, ...seats, ...extras };
  return call("GameService/PlayGame", request, signal);
}

/** What a ruling on each turn rests on, after what all of them do. @param {SavedGame} game */
function groundsOf({ deal, record }) {
  const turns = deal?.moves.map((move, at) => [move, deal.hinted?.includes(at) || 0]);
  const all = [deal ? deal.seed : { ...record, turns: 0 }, ...(turns ?? record.turns ?? [])];
  return all.map((each) => JSON.stringify(each));
}

/**
 * As `ruleOn`, but the turns that have not changed are not sent again, so a late move is as quick
 * as an early one.
 * @param {SavedGame} game
 * @param {Parameters<typeof ruleOn>[1]} extras
 * @param {AbortSignal} signal
 * @param {{game: SavedGame, ruling: Ruling}} [earlier] For the same viewer.
 * @returns {Promise<Ruling>}
 */
export async function ruleAfter(game, extras, signal, earlier) {
  if (!earlier || game.guessed) return ruleOn(game, extras, signal);
  const before = groundsOf(earlier.game);
  const changed = [...groundsOf(game), ""].findIndex((each, at) => each !== before[at]);
  // With real cards, what follows from the last turn may change with the next.
  const knownTurns = Math.max(0, changed - (game.deal ? 1 : 2));
  const ruling = await ruleOn(game, { ...extras, knownTurns }, signal);
  /** @template T @param {T[]} [old] @param {T[]} [more] */
  const joined = (old = [], more = []) => [...old.slice(0, knownTurns), ...more];
  const { moves, record, turns } = earlier.ruling;
  const shown = turns?.map(({ board, state, ...told }) => told);
  return {
    ...ruling,
    moves: joined(moves, ruling.moves),
    record: ruling.record && {
      ...ruling.record,
      turns: joined(record?.turns, ruling.record.turns),
    },
    turns: joined(shown, ruling.turns),
  };
}

/** With the bots' moves, and how it stands. @param {SavedGame} game @param {Ruling} ruling */
export function ruledGame(game, ruling) {
  const { deal, record } = game;
  const { defeated = record.start?.defeated } = ruling;
  return {
    ...game,
    record: ruling.record ?? { ...record, start: { ...record.start, defeated } },
    deal: deal && { ...deal, moves: ruling.moves ?? [] },
    standing: standingOf(ruling.status ?? {}),
  };
}
