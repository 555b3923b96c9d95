/** Putting right a card that was mistyped earlier in a game with real cards. */

import { call, Refusal } from "../core/api.js";

/**
 * Where a card was entered.
 * @typedef {object} Spot
 * @property {number} turn Its index, or -1 for the start.
 * @property {"hand" | "enemy" | "table" | "cards" | "healed" | "drawn" | "revealed"} field
 * @property {string} card
 */

/** @type {Spot["field"][]} */
const FIELDS = ["hand", "enemy", "table", "cards", "healed", "drawn", "revealed"];

/** The object that has the field.
 * @param {Api.GameRecord} record @param {Omit<Spot, "card">} spot
 * @returns {Partial<Record<Spot["field"], string | string[]>>} */
function holderOf({ start, turns = [] }, { turn, field }) {
  return (turn < 0 ? start : field === "cards" ? turns[turn]?.move : turns[turn]) ?? {};
}

/** @param {Api.GameRecord} record @param {number} turn @returns {Spot[]} */
export function spotsOf(record, turn) {
  return FIELDS.flatMap((field) => {
    const cards = [holderOf(record, { turn, field })[field] ?? []].flat();
    return cards.map((card) => ({ turn, field, card }));
  });
}

/** @param {Api.GameRecord} record @param {Spot[]} spots @param {(spot: Spot) => string} rightCard */
function rewritten(record, spots, rightCard) {
  const copy = structuredClone(record);
  for (const spot of spots) {
    const [holder, typed] = [holderOf(copy, spot), holderOf(record, spot)[spot.field]];
    const cards = holder[spot.field];
    if (Array.isArray(cards)) cards[typed?.indexOf(spot.card) ?? 0] = rightCard(spot);
    else holder[spot.field] = rightCard(spot);
  }
  return copy;
}

/**
 * The record with the right card, as far as the referee accepts it. If it does not fit, the two
 * cards were perhaps mixed up elsewhere too. Failing that, the moves stop before the `conflict`.
 * @param {SavedGame} game
 * @param {Spot} spot
 * @param {string} card
 * @param {AbortSignal} signal
 * @returns {Promise<{record: Api.GameRecord, isSwapped?: boolean, conflict?: Refusal}>}
 */
export async function corrected(game, spot, card, signal) {
  const refusalOf = (/** @type {Api.GameRecord} */ record) =>
    call("GameService/FollowGame", { record, defeatedIsGuess: game.guessed }, signal).then(
      () => undefined,
      (error) => (error instanceof Refusal ? error : Promise.reject(error)),
    );
  const record = rewritten(game.record, [spot], () => card);
  const conflict = await refusalOf(record);
  if (!conflict) return { record };

  const turns = record.turns ?? [];
  const { turn = -1 } = conflict;
  const mentions = [-1, ...turns.keys()]
    .flatMap((at) => spotsOf(game.record, at))
    .filter((each) => each.card === card || each.card === spot.card);
  // A card that could not have been played was mistyped when it came into the hand.
  const source = mentions.findLast(
    (each) => each.turn < turn && each.card === spot.card && /hand|drawn/.test(each.field),
  );
  const from = turn === spot.turn && spot.field === "cards" && source ? source.turn : spot.turn;
  const mixed = mentions.filter(
    (each) => each.turn > from || (each.turn === from && each.card === spot.card),
  );
  const swapped = rewritten(game.record, mixed, (each) => (each.card === card ? spot.card : card));
  if (!(await refusalOf(swapped))) return { record: swapped, isSwapped: true };

  const kept = turns.slice(0, Math.max(turn, spot.turn + 1));
  if (turn === spot.turn && spot.field === "cards") kept[turn] = { move: turns[turn]?.move };
  const shorter = { ...record, turns: kept, lost: undefined };
  if (await refusalOf(shorter)) throw conflict;
  return { record: shorter, conflict };
}
