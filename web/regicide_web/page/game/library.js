/** The games that this browser holds, one stored item each. */

import { settings } from "../core/settings.js";
import { names, read, readJson, remove, write } from "../core/storage.js";
import { isGame } from "./format.js";

const ITEM = "game.";

/** `crypto.randomUUID` is withheld on plain HTTP, and this is not. */
export function randomNumber() {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}

export function newId() {
  return Date.now().toString(36) + randomNumber().toString(36);
}

/** @param {Partial<SavedGame> & {record: Api.GameRecord}} fields @returns {SavedGame} */
export function newGame(fields) {
  const now = Date.now();
  const { hints, partnerLevel } = settings();
  const id = newId();
  const base = { id, revision: 0, started: now, updated: now, title: "", hints, partnerLevel };
  return { version: 1, ...base, ...fields };
}

/** @param {string} item */
export function idOfItem(item) {
  return item.startsWith(ITEM) ? item.slice(ITEM.length) : undefined;
}

/** Even if it cannot be read. @param {string} id */
export function isStored(id) {
  return read(ITEM + id) !== null;
}

/** @param {string} id */
export function loadGame(id) {
  const value = readJson(ITEM + id);
  return isGame(value) && value.id === id ? value : undefined;
}

/** @param {SavedGame} game */
export function saveGame(game) {
  write(ITEM + game.id, JSON.stringify(game));
}

/** Changes these fields of the stored game, whatever other tabs have made of the rest.
 * @param {string} id @param {Partial<SavedGame>} fields */
export function amendGame(id, fields) {
  const game = loadGame(id);
  if (game) saveGame({ ...game, ...fields, revision: game.revision + 1 });
}

/** @param {string} title */
export function named(title) {
  return { title, renamed: Date.now() };
}

/** For good. A game that is only `deleted` can be restored. @param {string} id */
export function eraseGame(id) {
  remove(ITEM + id);
}

/** The latest first, with the deleted ones. Items that cannot be read are left alone. */
export function storedGames() {
  const ids = names().flatMap((name) => idOfItem(name) ?? []);
  const games = ids.flatMap((id) => loadGame(id) ?? []);
  games.sort((one, other) => other.updated - one.updated);
  const sound = new Set(games.map(({ id }) => id));
  const unreadable = ids
    .filter((id) => !sound.has(id))
    .map((id) => ({ id, value: readJson(ITEM + id) ?? read(ITEM + id) }));
  return { games, unreadable };
}

/** A set-up that was left before its first card. @param {SavedGame} game */
export function isBlank({ opening, record: { start } }) {
  return Boolean(opening) && !start?.enemy && !start?.hand?.length;
}

/** Whether lists show it. @param {SavedGame} game */
export function isListed(game) {
  return !game.deleted && !isBlank(game);
}

/** @param {SavedGame} game */
export function rulesOf(game) {
  return game.record.start?.rules ?? {};
}

/** @param {SavedGame} game */
export function isOfficial(game) {
  return Object.keys(rulesOf(game)).length === 0;
}

/** @param {SavedGame} game */
export function playersOf(game) {
  return game.record.start?.players ?? 1;
}

/** Several people pass the phone round. @param {SavedGame} game */
export function isPassed({ deal }) {
  return (deal?.people?.length ?? 1) > 1;
}

/** Its record would show one person's hand to the others. @param {SavedGame} game */
export function isSecret(game) {
  return isPassed(game) && !isOver(game.standing);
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
  return deal.daily ? `Daily deal, ${dailyName(deal.daily)}` : `Deal ${deal.seed}`;
}

/** @param {string} daily */
export function dailyName(daily) {
  const style = /** @type {const} */ ({ day: "numeric", month: "short", timeZone: "UTC" });
  return new Date(daily).toLocaleDateString(undefined, style);
}

/** The date is UTC's, so that the whole world has one deal at a time. */
export function dailyDeal() {
  const daily = new Date().toISOString().slice(0, 10);
  return { daily, seed: daily.replaceAll("-", "") };
}
