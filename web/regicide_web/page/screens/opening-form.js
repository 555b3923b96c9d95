/** The figures of a table that is joined in the middle of a game. The referee checks them. */

import { h } from "../core/dom.js";
import { JESTER, rankOf } from "../parts/cards.js";
import { choice, stepper, toggle } from "../parts/controls.js";
import { picker, toggled } from "../parts/picker.js";
import { seatName, seatOptions } from "../parts/words.js";

/** Wider than any table needs. */
const MOST = 99;

/**
 * @param {Api.GameRecord} record
 * @param {Api.Board} board What the referee last made of it.
 * @param {Api.GetSetupResponse} setup
 * @param {(change: Api.GameState, firstPlayer?: number) => void} set
 */
export function joiningForm({ start = {}, firstPlayer = 0 }, board, setup, set) {
  const { players = 1, damage = 0, shield = 0, tavern, phase } = start;
  const { fullHealth = 1, tavernSize = 0 } = board;
  const pay = (/** @type {boolean} */ on) => set({ phase: on ? "PHASE_DISCARD" : undefined });
  return h(
    "div.panel.form.tight",
    {},
    stepper("Health left", fullHealth - damage, [1, fullHealth], (health) =>
      set({ damage: fullHealth - health }),
    ),
    stepper("Shield", shield, [0, MOST], (to) => set({ shield: to })),
    stepper("Cards in the tavern", tavern?.[0]?.size ?? tavernSize, [0, MOST], (size) =>
      set({ tavern: [{ size }] }),
    ),
    jesterFields(start, board, setup, set),
    partnerFields(start, board, set),
    players > 1 && choice("Who is to move", seatOptions(players), firstPlayer, (to) => set({}, to)),
    toggle("The attack is still to pay", phase === "PHASE_DISCARD", pay),
    defeatedField(start, setup, set),
  );
}

/**
 * @param {Api.GameState} start
 * @param {Api.Board} board
 * @param {Api.GetSetupResponse} setup
 * @param {(change: Api.GameState) => void} set
 */
function jesterFields(start, { immuneTo }, { rules, tavern = [] }, set) {
  const { immunityCancelled = false, pendingShield = 0 } = start;
  const jesters = rules?.jesters ?? 0;
  if (!jesters) return null;
  if (!tavern.includes(JESTER)) {
    const left = start.jestersLeft ?? jesters;
    return stepper("Jesters left", left, [0, jesters], (jestersLeft) => set({ jestersLeft }));
  }
  return [
    toggle("A Jester ended its immunity", immunityCancelled, (on) =>
      set({ immunityCancelled: on, pendingShield: undefined }),
    ),
    immuneTo === "Spades" &&
      stepper("Shields it blocked", pendingShield, [0, MOST], (to) => set({ pendingShield: to })),
  ];
}

/** @param {Api.GameState} start @param {Api.Board} board @param {(change: Api.GameState) => void} set */
function partnerFields({ partners }, { handSizes = [], handLimit = 0 }, set) {
  const sizes = partners?.map(({ handSize = 0 }) => handSize) ?? handSizes.slice(1);
  return sizes.map((size, seat) =>
    stepper(`${seatName(seat + 1)} holds`, size, [0, handLimit], (to) =>
      set({ partners: sizes.map((other, at) => ({ handSize: at === seat ? to : other })) }),
    ),
  );
}

/**
 * @param {Api.GameState} start
 * @param {Api.GetSetupResponse} setup
 * @param {(change: Api.GameState) => void} set
 */
function defeatedField({ enemy = "", hand = [], defeated = [] }, { enemies = [] }, set) {
  const label = "Already defeated";
  const cards = enemies
    .map(({ card = "" }) => card)
    .filter((card) => rankOf(card) === rankOf(enemy) && card !== enemy && !hand.includes(card));
  /** @param {string} card @param {boolean} wasChosen */
  const tap = (card, wasChosen) => set({ defeated: toggled(defeated, card, wasChosen) });
  const offer = { label, cards, chosen: defeated, tap };
  return cards.length > 0 && h("div.row", {}, h("span", {}, label), picker(offer));
}
