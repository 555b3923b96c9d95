/** A deal as an address, and back. docs/page.md describes the form. */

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
 * Every other name is taken for a house rule. The server checks them, and the cards.
 * @param {URLSearchParams} query
 * @returns {Invitation}
 */
export function readLink(query) {
  const { deal, players, level, title = "", tavern, castle, ...others } = Object.fromEntries(query);
  const cards = (/** @type {string | undefined} */ list) => list?.match(/[^\s,]+/g) ?? undefined;
  const rules = Object.entries(others).map(([name, text]) => [
    name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
    readValue(text),
  ]);
  return {
    deal: {
      seed: deal ?? (tavern || castle ? "0" : ""),
      tavern: cards(tavern),
      castle: cards(castle),
    },
    players: Number(players ?? 1),
    rules: Object.fromEntries(rules),
    partnerLevel: level === SOLVER ? null : level ? Number(level) : undefined,
    title: title.slice(0, 200),
  };
}

/** @param {string} text */
function readValue(text) {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  return /^\s*[+-]?\d+$/.test(text) ? Number(text) : text;
}
