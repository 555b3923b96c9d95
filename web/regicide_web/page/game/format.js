/** Version 1 of a stored game, as far as the page relies on it. The referee checks the rest. */

import { HINT_MODE, isObject, LEVEL, misfit, RULES, TEXT, WHOLE } from "../core/shapes.js";

const CARD = /^((10|[2-9AJQK])[CDHS]|X)$/;
const MOVE = { kind: TEXT, "cards?": [CARD] };
/** @param {unknown} value */
const TIME = (value) => WHOLE(value) && !Number.isNaN(new Date(Number(value)).getTime());

/** @type {import("../core/shapes.js").Shape} */
const GAME = {
  version: (version) => version === 1,
  id: /^\w+$/,
  "origin?": TEXT,
  revision: WHOLE,
  started: TIME,
  updated: TIME,
  "renamed?": TIME,
  "deleted?": TIME,
  title: TEXT,
  "kind?": /^(lesson|practice|shared)$/,
  "aids?": [TEXT],
  hints: HINT_MODE,
  partnerLevel: LEVEL,
  record: {
    start: {
      "players?": WHOLE,
      "rules?": RULES,
      "enemy?": CARD,
      "hand?": [CARD],
      "table?": [CARD],
      "defeated?": [CARD],
      "tavern?": [{}],
      "partners?": [{}],
    },
    "names?": [TEXT],
    "turns?": [{ move: MOVE, "healed?": [CARD], "drawn?": [CARD], "revealed?": CARD }],
  },
  "opening?": /^(hand|enemy|join-(enemy|hand|played|fallen|table))$/,
  "deal?": {
    seed: TEXT,
    moves: [MOVE],
    own: [WHOLE],
    "hinted?": [WHOLE],
    "people?": [WHOLE],
    "names?": [TEXT],
    "start?": {},
    "daily?": /^\d{4}-\d\d-\d\d$/,
  },
  "standing?": {
    "outcome?": /^GAME_OUTCOME_(UNFINISHED|WON|LOST)$/,
    "medal?": /^MEDAL_(GOLD|SILVER|BRONZE)$/,
    "enemiesDefeated?": WHOLE,
    "result?": TEXT,
    "enemy?": CARD,
  },
};

/** @param {unknown} value @returns {value is SavedGame} */
export function isGame(value) {
  return misfit(value, GAME) === undefined;
}

/** Names what is no game, and says why.
 * @param {unknown} value @param {string} place Where it was found. */
export function complaintAbout(value, place) {
  const { title, version } = isObject(value) ? value : {};
  const name = title && typeof title === "string" ? `${place}, “${title.slice(0, 200)}”,` : place;
  if (Number(version) > 1) return `${name} is from a later version of this page.`;
  const field = misfit(value, GAME);
  return `${name} is damaged${field ? ` in ${field}` : ""}.`;
}
