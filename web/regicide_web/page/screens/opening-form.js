/** The figures of a table that is joined in the middle of a game. The referee checks them. */

import { h } from "../core/dom.js";
import { JESTER } from "../parts/cards.js";
import { button, choice, stepper, toggle } from "../parts/controls.js";
import { rich, seatName, seatOptions } from "../parts/words.js";

/** Wider than any table needs. */
const MOST = 99;

/**
 * @param {import("./opening.js").OpeningScreen} screen
 * @param {Api.Board} board What the referee last made of it.
 * @param {Api.GetSetupResponse} setup
 */
export function joiningForm(screen, board, setup) {
  const { start = {}, firstPlayer = 0, names } = screen.game.record;
  const { players = 1, damage = 0, shield = 0, tavern, phase, table = [] } = start;
  const { tavernSize = 0 } = board;
  const fullHealth = setup.enemies?.find(({ card }) => card === start.enemy)?.health ?? 1;
  const set = (/** @type {Api.GameState} */ change) => screen.enter(change);
  const seat = (/** @type {number} */ to) => screen.enter({}, {}, to);
  const change = () => screen.enter({}, { opening: "join-played" });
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
    partnerFields(start, board, set, names),
    players > 1 && choice("Who is to move", seatOptions(players, names), firstPlayer, seat),
    toggle("The attack is still to pay", phase === "PHASE_DISCARD", pay),
    h(
      "div.row",
      {},
      h("span", {}, rich(`Played against it: ${table.join(" ") || "none"}`)),
      button("link", change, "Change"),
    ),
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

/** @param {Api.GameState} start @param {Api.Board} board @param {(change: Api.GameState) => void} set
 * @param {string[]} [names] */
function partnerFields({ partners }, { handSizes = [], handLimit = 0 }, set, names) {
  const sizes = partners?.map(({ handSize = 0 }) => handSize) ?? handSizes.slice(1);
  return sizes.map((size, seat) =>
    stepper(`${seatName(seat + 1, names)} holds`, size, [0, handLimit], (to) =>
      set({ partners: sizes.map((other, at) => ({ handSize: at === seat ? to : other })) }),
    ),
  );
}
