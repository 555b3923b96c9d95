/** Choosing cards, by tap or by key: from a hand, or from all that they could be. */

import { h } from "../core/dom.js";
import { cardButton, cardName, JESTER, rankOf, SUITS, sorted, without } from "./cards.js";

/** More cards than this are laid out as a table of ranks and suits. */
const MOST_IN_A_ROW = 8;
const MOST_IN_A_NARROW_ROW = 6;
const NUMBER_KEYS = "1234567890";

/**
 * @typedef {object} Offer
 * @property {string} label
 * @property {string[]} cards
 * @property {string[]} chosen
 * @property {(card: string, wasChosen: boolean) => void} [tap] Absent: they are only shown.
 * @property {string[]} [marked] The cards of the best move.
 * @property {string[]} [barred] They keep their places, but cannot be chosen.
 */

/** @param {string[]} chosen @param {string} card @param {boolean} wasChosen */
export function toggled(chosen, card, wasChosen) {
  return wasChosen ? without(chosen, [card]) : [...chosen, card];
}

/** The owner's hand, to look at. @param {Api.GameState} [state] @param {string[]} chosen @returns {Offer} */
export function shownHand(state, chosen = []) {
  return { label: "Your hand", cards: state?.hand ?? [], chosen };
}

/** The cards in order, each with its state. The second Jester counts apart. @param {Offer} offer */
function slots({ cards, chosen, tap, marked = [], barred = [] }) {
  return sorted(cards).map((card, at, all) => {
    const copy = at - all.indexOf(card);
    const among = (/** @type {string[]} */ some) =>
      some.filter((one) => one === card).length > copy;
    const isChosen = among(chosen);
    const isBarred = !isChosen && barred.includes(card);
    const run = tap && !isBarred ? () => tap(card, isChosen) : undefined;
    return { card, key: card + copy, isChosen, isBarred, isMarked: among(marked), run };
  });
}

/** @param {ReturnType<typeof slots>[number]} slot @param {Child} [extra] */
function slotButton({ card, key, isChosen, isBarred, isMarked, run }, extra) {
  const props = {
    key,
    class: [isMarked && "marked", isBarred && "barred"],
    "aria-label": cardName(card) + (isMarked ? ", suggested" : ""),
    "aria-pressed": isChosen,
    "aria-disabled": !run,
    onclick: run,
  };
  return cardButton(card, props, extra);
}

/** @param {Offer} offer @returns {Props} */
function rowProps({ label, cards: { length } }) {
  const layout = { class: [length > MOST_IN_A_NARROW_ROW && "full"], vars: { count: length } };
  return { role: "group", "aria-label": label, key: label, ...layout };
}

/** The number keys choose from a hand. @param {Offer} offer */
export function hand(offer) {
  const cards = slots(offer).map((slot, at) =>
    slotButton(
      slot,
      slot.run && at < NUMBER_KEYS.length && h("kbd", { "data-key": NUMBER_KEYS[at] }),
    ),
  );
  return h(
    "div.hand",
    rowProps(offer),
    cards,
    !cards.length && h("p.help", {}, "No cards in hand"),
  );
}

/** @param {Offer} offer @param {string} key */
export function onHandKey(offer, key) {
  const run = slots(offer)[NUMBER_KEYS.indexOf(key)]?.run;
  run?.();
  return Boolean(run);
}

/** Each card has a fixed place, so that the thumb learns where it is. @param {Offer} offer */
export function picker(offer) {
  const all = slots(offer);
  const props = { role: "group", "aria-label": offer.label, key: offer.label };
  if (all.length <= MOST_IN_A_ROW)
    return h(
      "div.hand",
      rowProps(offer),
      all.map((slot) => slotButton(slot)),
    );
  const ranks = [...new Set(all.map(({ card }) => rankOf(card)))].map((rank) => {
    const cards = all.filter(({ card }) => rankOf(card) === rank);
    const places = rank
      ? SUITS.map((suit) => cards.find(({ card }) => card.endsWith(suit)))
      : cards;
    return h(
      "div.rank",
      { key: rank },
      places.map((slot) => (slot ? slotButton(slot) : h("i.gap"))),
    );
  });
  return h("div.picker", props, ranks);
}

/** Reads cards typed as a rank and a suit, as in "7h", "ts" or "x". */
export class CardKeys {
  #rank = "";

  /** @param {Offer} offer @param {string} key */
  press(offer, key) {
    const typed = key.toUpperCase();
    if (/^[1-9AJQKT0]$/.test(typed)) {
      this.#rank = { 1: "A", 0: "10", T: "10" }[typed] ?? typed;
      return true;
    }
    if (typed !== JESTER && !SUITS.includes(typed)) return false;
    const start = typed === JESTER ? "" : this.#rank;
    const named = slots(offer).filter(({ card }) => card.startsWith(start) && card.endsWith(typed));
    this.#rank = "";
    const isClear = new Set(named.map(({ card }) => card)).size === 1;
    if (isClear) (named.find(({ isChosen }) => !isChosen) ?? named[0])?.run?.();
    return true;
  }
}
