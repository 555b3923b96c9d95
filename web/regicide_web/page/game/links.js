/** A deal as an address, and back. docs/page.md describes the form. */

import { LEVELS } from "../parts/words.js";
import { RULE_NAMES } from "./house-rules.js";

/**
 * @typedef {object} Invitation
 * @property {Api.Deal} deal
 * @property {number} players
 * @property {Api.HouseRules} rules
 * @property {number | null | undefined} partnerLevel
 * @property {string} title
 */

const SOLVER = "solver";

/** It never holds the token. @param {SavedGame} game */
export function dealPath({ deal, record, partnerLevel }) {
  const { players = 1, rules = {} } = record.start ?? {};
  const query = new URLSearchParams({ deal: deal?.seed ?? "" });
  if (players > 1) query.set("players", String(players));
  if (players > 1) query.set("level", String(partnerLevel ?? SOLVER));
  if (deal?.tavern) query.set("tavern", String(deal.tavern));
  if (deal?.castle) query.set("castle", String(deal.castle));
  for (const [name, value] of Object.entries(rules)) {
    const written = name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    query.set(written, String(value));
  }
  return `/play?${String(query).replaceAll("%2C", ",")}`;
}

/**
 * What cannot be read is left out, with a notice. The server checks the rules' ranges, and the cards.
 * @param {URLSearchParams} query
 * @returns {Invitation & {notices: string[]}}
 */
export function readLink(query) {
  const given = new Map([...query].map(([name, text]) => [plainName(name), { name, text }]));
  /** @type {string[]} */
  const notices = [];
  /** @template T @param {string} key @param {(text: string) => T | undefined} read */
  const take = (key, read, expected = "") => {
    const { name, text = "" } = given.get(plainName(key)) ?? {};
    given.delete(plainName(key));
    const value = text.trim() ? read(text.trim()) : undefined;
    if (text.trim() && value === undefined) notices.push(`“${name}=${text}” is not ${expected}`);
    return value;
  };
  const cards = (/** @type {string} */ list) => list.match(/[^\s,]+/g) ?? [];
  const [tavern, castle] = [take("tavern", cards), take("castle", cards)];
  const levels = `a share from 0 to 1, or one of ${LEVELS.map(([, name]) => name).join(", ")}`;
  const rules = RULE_NAMES.map((name) => [name, take(name, readRule, "a number, true or false")]);
  const link = {
    deal: { seed: take("deal", String) ?? (tavern || castle ? "0" : ""), tavern, castle },
    players:
      take("players", (text) => (/^[1-4]$/.test(text) ? Number(text) : undefined), "1 to 4") ?? 1,
    rules: Object.fromEntries(rules.filter(([, value]) => value !== undefined)),
    partnerLevel: take("level", readLevel, levels),
    title: take("title", String)?.slice(0, 200) ?? "",
  };
  for (const { name } of given.values()) notices.push(`“${name}” is no setting of a deal`);
  return { ...link, notices };
}

/** @param {string} name */
function plainName(name) {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** @param {string} text */
function readLevel(text) {
  const named = LEVELS.find(([, name]) => name.toLowerCase() === text.toLowerCase());
  const share = text.endsWith("%") ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (named) return named[0];
  return share >= 0 && share <= 1 ? share : undefined;
}

/** @param {string} text */
function readRule(text) {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  return /^[+-]?\d{1,9}$/.test(text) ? Number(text) : undefined;
}
