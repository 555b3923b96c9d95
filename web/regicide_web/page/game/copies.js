/** Telling copies of one game, and keeping every move and the latest name when two of them meet. */

import { isObject } from "../core/shapes.js";
import { forgetUnsaved } from "../core/storage.js";
import {
  idOfItem,
  isPassed,
  isStored,
  loadGame,
  newId,
  playersOf,
  saveGame,
  storedGames,
} from "./library.js";

/** What a start means by leaving a field out. @type {Record<string, unknown>} */
const UNSAID = { players: 1, phase: "PHASE_PLAY", damage: 0, shield: 0, pendingShield: 0 };

/** The same text for all that mean the same. @param {unknown} value @returns {string} */
function spelling(value) {
  if (Array.isArray(value)) {
    return String(value.every(isObject) ? value.map(spelling) : [...value].sort());
  }
  if (!isObject(value)) return value === undefined || value === false ? "" : String(value);
  const fields = Object.entries(value).flatMap(([name, part]) => {
    const text = part === UNSAID[name] ? "" : spelling(part);
    return text ? `${name}(${text})` : [];
  });
  return String(fields.sort());
}

/** Everything that was entered, each with its place. @param {SavedGame} game */
function entriesOf(game) {
  const { record, deal, opening } = game;
  // A game that is passed round keeps the record of whoever looked last.
  const { start = {}, firstPlayer = 0, turns = [], lost } = isPassed(game) ? {} : record;
  const moves = deal?.moves ?? turns.map(({ move }) => move);
  const facts = turns.flatMap(({ healed = [], drawn = [], revealed, tavernSize }, at) => [
    ...healed.map((card) => `${at} healed ${card}`),
    ...drawn.map((card) => `${at} drew ${card}`),
    revealed && `${at} revealed ${revealed}`,
    tavernSize !== undefined && `${at} counted ${tavernSize}`,
  ]);
  const entries = [
    start.enemy,
    isPassed(game) && `deal ${deal?.seed} for ${playersOf(game)}`,
    ...(start.hand ?? []).map((card) => `held ${card}`),
    start.enemy && !opening && `from ${firstPlayer} ${spelling(start)}`,
    ...moves.map(
      (move, at) => `${at} ${spelling({ ...move, nextPlayer: move?.nextPlayer || undefined })}`,
    ),
    ...facts,
    lost && "lost",
  ];
  return entries.filter(Boolean);
}

/** Whether nothing would be lost by keeping only the first.
 * @param {SavedGame} game @param {SavedGame} other */
function holds(game, other) {
  const entries = new Set(entriesOf(game));
  return Boolean(game.deal || !other.deal) && entriesOf(other).every((each) => entries.has(each));
}

/** @param {SavedGame} one @param {SavedGame} other */
export function isTwin(one, other) {
  return holds(one, other) && holds(other, one);
}

/** @param {SavedGame} game */
function originOf({ origin, id }) {
  return origin ?? id;
}

/** A game that came from a record has no id of its own, so its moves alone tell which it is.
 * @param {SavedGame} one @param {SavedGame} other */
function mayBeSame(one, other) {
  const isImported = (/** @type {SavedGame} */ { deal, entry }) => !deal && !entry;
  if (originOf(one) === originOf(other)) return true;
  if (one.kind || other.kind) return false;
  return [one, other].some(isImported) && [one, other].every(({ standing }) => standing);
}

/** @param {SavedGame} kept @param {SavedGame} copy */
function laterName(kept, copy) {
  const lead = (copy.renamed ?? 0) - (kept.renamed ?? 0);
  // Older pages did not date a name.
  const looksLater = copy.title && (!kept.title || copy.revision > kept.revision);
  const isUndated = !copy.renamed && !kept.renamed && originOf(kept) === originOf(copy);
  const { title, renamed } = lead > 0 || (isUndated && looksLater) ? copy : kept;
  return { title, renamed };
}

/**
 * Stores a game that may be here already. Of two copies it keeps the longer, or both if they differ.
 * @param {SavedGame} copy
 * @param {SavedGame[]} [games] Those that are stored. It is kept up to date.
 * @returns {"new" | "longer" | "renamed" | "restored" | "apart" | "known"}
 */
export function takeIn(copy, games = storedGames().games) {
  const kin = games.filter((game) => mayBeSame(game, copy));
  kin.sort((one, other) => Number(other.id === copy.id) - Number(one.id === copy.id));
  const whole = kin.find((game) => holds(game, copy));
  const kept = whole ?? kin.find((game) => holds(copy, game));
  if (!kept) {
    const added = isStored(copy.id) ? { ...copy, id: newId(), origin: originOf(copy) } : copy;
    games.push(added);
    saveGame(added);
    return kin.some((game) => originOf(game) === originOf(copy)) ? "apart" : "new";
  }
  const { record, deal, standing, opening, guessed, updated, entry = kept.entry } = copy;
  const longer = whole ? {} : { record, deal, standing, opening, guessed, updated, entry };
  const name = laterName(kept, copy);
  const isRestored = kept.deleted && !copy.deleted;
  if (whole && !isRestored && name.title === kept.title) return "known";
  const revision = Math.max(kept.revision, copy.revision) + 1;
  const partnerLevel = deal && !kept.deal ? copy.partnerLevel : kept.partnerLevel;
  const deleted = isRestored ? undefined : kept.deleted;
  const aids = kept.aids && copy.aids && [...new Set([...kept.aids, ...copy.aids])];
  saveGame(Object.assign(kept, longer, name, { revision, partnerLevel, deleted, aids }));
  return isRestored ? "restored" : whole ? "renamed" : "longer";
}

/** Another tab wrote an item that this one could not. @param {string} item */
export function keepBoth(item) {
  const own = loadGame(idOfItem(item) ?? "");
  forgetUnsaved(item);
  if (own) takeIn(own);
}

/**
 * What another tab has made of a game, if it has changed it. Two tabs may write at the same
 * moment, and then the one that was overwritten stores its entries again.
 * @param {SavedGame} own
 */
export function changedElsewhere(own) {
  const stored = loadGame(own.id);
  if (!stored || (stored.revision === own.revision && stored.updated === own.updated)) return;
  if (stored.revision <= own.revision) takeIn(own);
  return loadGame(own.id);
}
