/** What is always in sight: the enemy, the piles and the seats. */

import { h } from "../core/dom.js";
import { openSheet } from "../core/overlays.js";
import { cardImage, cardName, pip, sorted, symbol } from "./cards.js";
import { counted, seatName } from "./words.js";

/** In letters, beside the piles. */
const ROOM_FOR_NAMES = 10;

/** @typedef {{board?: Api.Board, state?: Api.GameState, seat?: number, names?: string[]}} Scene */

/**
 * @param {Scene} scene
 * @param {Api.Effects} [preview] Of the cards that are selected.
 * @param {() => Child} [sheet] What a tap on the piles shows.
 */
export function enemyPanel({ board = {}, state = {}, seat, names }, preview, sheet) {
  const { enemy = "", enemyNumber = 0, health = 0, fullHealth = 1, castle = [] } = board;
  if (!enemy) return h("section.enemy.empty", { "aria-label": "Enemy" });
  const after = preview?.damage ? (preview.enemyHealthLeft ?? 0) : health;
  const castleSize = enemyNumber + castle.length;
  const immunity = board.immuneTo
    ? h("dd", {}, symbol(board.immuneTo.charAt(0), "svg.suit"), h("small", {}, board.immuneTo))
    : h("dd", {}, h("small", {}, "Nothing"));
  return h(
    "section.enemy",
    { "aria-label": "Enemy", class: [`foe-${enemy.slice(-1)}`, !health && "fallen"] },
    cardImage(enemy, { "aria-hidden": true }),
    h(
      "div.facts",
      { key: enemy },
      h(
        "div.name",
        {},
        h("h2", {}, cardName(enemy)),
        h(
          "div.castle",
          { role: "img", "aria-label": `Enemy ${enemyNumber} of ${castleSize}` },
          `${enemyNumber}/${castleSize}`,
        ),
      ),
      h(
        "div.health",
        { role: "img", "aria-label": `Health ${health} of ${fullHealth}` },
        h("b", {}, health),
        h("small", {}, `/${fullHealth}`),
        h(
          "div.bar",
          { vars: { now: health / fullHealth, after: after / fullHealth } },
          h("i"),
          h("i"),
        ),
      ),
      h(
        "dl.stats",
        {},
        stat("Attack", h("dd", {}, symbol("attack"), board.attack ?? 0)),
        stat("Shield", h("dd", {}, symbol("shield"), board.shield ?? 0)),
        stat("Immune to", immunity),
      ),
    ),
    piles({ board, seat, names }, sheet ?? (() => pileList({ board, state, names }))),
  );
}

/** @param {string} name @param {View} value */
function stat(name, value) {
  return h("div", {}, h("dt", {}, name), value);
}

/** @param {Scene} scene @param {() => Child} sheet */
function piles({ board = {}, seat, names = [] }, sheet) {
  const figure = (/** @type {string} */ name, count = 0, /** @type {Props} */ props = {}) =>
    h("span", props, h("span", {}, `${name} `), h("b", {}, count), " ");
  const partners = (board.handSizes ?? []).slice(1);
  const short = (name = "") => [...name].slice(0, ROOM_FOR_NAMES / partners.length).join("");
  return h(
    "button.piles",
    { onclick: () => openSheet("The piles", sheet) },
    figure("Tavern", board.tavernSize),
    figure("Discard", board.discardSize),
    !partners.length && figure("Jesters", board.jestersLeft),
    partners.map((size, at) =>
      figure(short(names[at + 1]) || `P${at + 1}`, size, {
        class: ["seat", seat === at + 1 && "acting"],
      }),
    ),
    symbol("next"),
  );
}

/** With hints off, it leaves the counting of face-down cards to the player.
 * @param {Scene} scene @param {Partial<SavedGame>} game */
export function pileList({ board = {}, state = {}, names }, { hints, guessed } = {}) {
  const counts = hints !== "off";
  const layers = counts
    ? (state.tavern ?? []).filter(({ size, cards }) => size ?? cards?.length)
    : [{ size: board.tavernSize ?? 0 }];
  const partners = (state.partners ?? []).map(({ handSize = 0, knownCards }, at) =>
    pile(seatName(at + 1, names), handSize, counts ? knownCards : []),
  );
  const layerName = (/** @type {number} */ at) =>
    layers.length === 1 ? "Tavern" : `Tavern, ${at ? "under those" : "on top"}`;
  return h(
    "div.pile-list",
    { tabindex: 0 },
    pile("Played against this enemy", state.table?.length ?? 0, state.table),
    pile("Discard pile", board.discardSize ?? 0, state.discard),
    layers.map(({ size, cards = [] }, at) => pile(layerName(at), size ?? cards.length, cards)),
    partners,
    pile("Castle", board.castle?.length ?? 0, guessed ? [] : board.castle),
  );
}

/** @param {string} name @param {number} size @param {string[]} [cards] */
function pile(name, size, cards = []) {
  const note = cards.length > size ? "Among " : cards.length < size && "Known: ";
  return h(
    "section",
    {},
    h("h3", {}, name, h("small", {}, counted(size, "card"))),
    cards.length > 0 && h("p.pips", {}, note, sorted(cards).map(pip)),
  );
}

/**
 * While a turn lacks facts, and once the game is won, the status is from before the last turn.
 * @param {Api.GameStatus} status
 * @param {Api.TurnReport} [last]
 * @returns {Scene}
 */
export function sceneAfter({ board = {}, state, seat, needs, outcome }, last) {
  const effects = last?.effects;
  if (!effects?.damage || !(needs || outcome === "GAME_OUTCOME_WON")) return { board, state, seat };
  const after = {
    health: effects.enemyHealthLeft,
    shield: (board.shield ?? 0) + (effects.shieldAdded ?? 0),
    attack: effects.attackToPay,
  };
  return { board: { ...board, ...after }, state, seat };
}
