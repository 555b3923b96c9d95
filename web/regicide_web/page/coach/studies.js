/** The coach's notes on each game. They are kept, so that a new game costs one review. */

import { call, Refusal } from "../core/api.js";
import { cache, cached } from "../core/cache.js";
import { isListed, isOver, isPassed, storedGames } from "../game/library.js";
import { ruleOn } from "../game/referee.js";

/** The API's limits. */
const MOST_GAMES = 1000;
const GAMES_WITH_EXAMPLES = 15;

/** One person's part in a game. @typedef {{game: SavedGame, seat: number, notes?: Api.GameNotes}} Study */

/** The latest first. */
function playedGames() {
  const isPlayed = (/** @type {SavedGame} */ game) =>
    isPassed(game) ? isOver(game.standing) : game.record.turns?.length;
  return storedGames().games.filter((game) => isListed(game) && !game.kind && isPlayed(game));
}

/** Those who have finished a game on this phone under a name, the latest first. */
export function coachedNames() {
  const names = playedGames().flatMap(({ deal }) => deal?.people?.map((at) => deal.names?.[at]));
  return [...new Set(names.flatMap((name) => name ?? []))];
}

/** @param {SavedGame} game @param {string} who A name, or "" for the phone's owner. */
function seatOf(game, who) {
  const { deal, record } = game;
  if (isPassed(game)) return deal?.people?.find((seat) => deal.names?.[seat] === who);
  return !who || record.names?.[0] === who ? 0 : undefined;
}

/** @param {Study} study */
function keyOf({ game, seat }) {
  return `${game.id} ${game.updated} ${seat}`;
}

/** The latest first, with the notes that are kept. Those on games that have changed or gone are dropped.
 * @param {string} who @returns {Promise<Study[]>} */
export async function studiesOf(who) {
  const [games, kept] = [playedGames(), await cached()];
  const present = new Set(games.map(({ id, updated }) => `${id} ${updated}`));
  for (const key of kept.keys()) if (!present.has(key.replace(/ \d$/, ""))) cache(key);
  const studies = games.flatMap((game) => {
    const seat = seatOf(game, who);
    if (seat === undefined) return [];
    return { game, seat, notes: /** @type {Study["notes"]} */ (kept.get(keyOf({ game, seat }))) };
  });
  return studies.slice(0, MOST_GAMES);
}

/** @param {Study} study Is given its notes, unless its game breaks a rule. @param {AbortSignal} signal */
export async function takeNotes(study, signal) {
  const { game, seat: viewer } = study;
  try {
    const { record } = isPassed(game) ? await ruleOn(game, { viewer }, signal) : game;
    study.notes = (await call("CoachService/StudyGame", { record }, signal)).notes;
    await cache(keyOf(study), study.notes);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "invalid_argument")) throw error;
  }
}

/**
 * Notes that another release made are dropped, to be taken again.
 * @param {Study[]} studies
 * @param {AbortSignal} signal
 * @returns {Promise<Api.CoachResponse & {sent: Study[]}>} Its indexes are into `sent`.
 */
export async function pooled(studies, signal) {
  const sent = studies.filter(({ notes }) => notes).reverse();
  const games = sent.map(({ notes = {} }, at) =>
    at < sent.length - GAMES_WITH_EXAMPLES ? { digest: notes.digest } : notes,
  );
  const report = await call("CoachService/Coach", { games }, signal);
  for (const study of report.stale?.flatMap((at) => sent[at] ?? []) ?? []) study.notes = undefined;
  return { ...report, sent };
}
