/** The games that this browser holds, one stored item each. */

import { settings } from "../core/settings.js";
import { names, readJson, remove, write } from "../core/storage.js";

const ITEM = "game.";

/** `crypto.randomUUID` is withheld on plain HTTP, and this is not. */
export function randomNumber() {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}

/** @param {Partial<SavedGame> & {record: Api.GameRecord}} fields @returns {SavedGame} */
export function newGame(fields) {
  const now = Date.now();
  const { hints, partnerLevel } = settings();
  const id = now.toString(36) + randomNumber().toString(36);
  const base = { id, revision: 0, started: now, updated: now, title: "", hints, partnerLevel };
  return { version: 1, ...base, ...fields };
}

/** @param {unknown} value @returns {value is SavedGame} */
export function isGame(value) {
  const game = /** @type {Partial<SavedGame> | null | undefined} */ (value);
  const { deal, record, standing } = game ?? {};
  return (
    game?.version === 1 &&
    typeof game.id === "string" &&
    /^\w+$/.test(game.id) &&
    [game.title, standing?.enemy ?? ""].every((text) => typeof text === "string") &&
    [game.revision, game.started, game.updated].every(Number.isSafeInteger) &&
    Boolean(record?.start) &&
    Array.isArray(record?.turns ?? []) &&
    (!deal || (Array.isArray(deal.moves) && Array.isArray(deal.own)))
  );
}

/** @param {string} id */
export function loadGame(id) {
  const value = readJson(ITEM + id);
  return isGame(value) ? value : undefined;
}

/** @param {SavedGame} game */
export function saveGame(game) {
  write(ITEM + game.id, JSON.stringify(game));
}

/** @param {string} id */
export function deleteGame(id) {
  remove(ITEM + id);
}

/** The latest first. Items that are damaged, or of a later version, are counted and left alone. */
export function allGames() {
  const ids = names().flatMap((name) => (name.startsWith(ITEM) ? [name.slice(ITEM.length)] : []));
  const games = ids.flatMap((id) => loadGame(id) ?? []);
  games.sort((one, other) => other.updated - one.updated);
  return { games, unreadable: ids.length - games.length };
}

/** @param {SavedGame} game */
export function playersOf(game) {
  return game.record.start?.players ?? 1;
}

/** @param {SavedDeal} deal @returns {Api.Deal} */
export function dealOf({ seed, tavern, castle }) {
  return { seed, tavern, castle };
}

/** @param {Standing | undefined} standing */
export function isOver(standing) {
  return standing?.outcome === "GAME_OUTCOME_WON" || standing?.outcome === "GAME_OUTCOME_LOST";
}

/** @param {Api.GameStatus} status @returns {Standing} */
export function standingOf({ outcome, medal, enemiesDefeated, result, board }) {
  return { outcome, medal, enemiesDefeated, result, enemy: board?.enemy };
}

/** @param {SavedGame} game */
export function titleOf({ title, deal }) {
  if (title) return title;
  if (!deal) return "At the table";
  if (deal.tavern || deal.castle) return "Set deal";
  return deal.daily ? "Daily deal" : `Deal ${deal.seed}`;
}

/** The date is UTC's, so that the whole world has one deal at a time. */
export function dailyDeal() {
  const daily = new Date().toISOString().slice(0, 10);
  return { daily, seed: daily.replaceAll("-", "") };
}
