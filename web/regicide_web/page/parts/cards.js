/** How cards look, and what they are called. */

import { byId, h, remembered } from "../core/dom.js";

export const JESTER = "X";
export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SUITS = ["C", "D", "H", "S"];
/** @type {Record<string, string>} */
const NAMES = {
  A: "Ace",
  J: "Jack",
  Q: "Queen",
  K: "King",
  C: "Clubs",
  D: "Diamonds",
  H: "Hearts",
  S: "Spades",
};

/** @param {string} card */
export function rankOf(card) {
  return card.slice(0, -1);
}

/** @param {string} card */
export function cardName(card) {
  if (card === JESTER) return "Jester";
  return `${rankName(card)} of ${NAMES[card.slice(-1)]}`;
}

/** As in "Queen". @param {string} card */
export function rankName(card) {
  return NAMES[rankOf(card)] ?? rankOf(card);
}

/** By rank, then suit, with Jesters last. @param {readonly string[]} cards */
export function sorted(cards = []) {
  const place = (/** @type {string} */ card) =>
    card === JESTER ? 99 : RANKS.indexOf(rankOf(card)) * 4 + SUITS.indexOf(card.slice(-1));
  return [...cards].sort((one, other) => place(one) - place(other));
}

/** Takes away one card for each, since there can be two Jesters. @param {readonly string[]} cards */
export function without(cards, /** @type {readonly string[]} */ gone = []) {
  const left = [...cards];
  for (const card of gone) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}

/** @param {string} name One of index.html's symbols. @param {string} [spec] */
export function symbol(name, spec = "svg.icon") {
  const { props, children } = drawing(name);
  return h(spec, { "aria-hidden": true, viewBox: props.viewBox }, children);
}

/** A copy of its shapes, which browsers lay out much faster than a `use` of them. */
const drawing = remembered((name) => copyOf(byId(name)));

/** @param {Element} shape @returns {View} */
function copyOf(shape) {
  const props = Object.fromEntries([...shape.attributes].map(({ name, value }) => [name, value]));
  return h(shape.localName, props, [...shape.children].map(copyOf));
}

/** A card within a line of text. */
export const pip = remembered((card) => {
  const suit = card.slice(-1);
  const props = { role: "img", "aria-label": cardName(card) };
  return h(`span.pip.suit-${suit}`, props, rankOf(card), symbol(suit, "svg.suit"));
});

const face = remembered((card) => {
  const [rank, suit] = [rankOf(card), card.slice(-1)];
  const royal = /[JQK]/.test(rank);
  return h(
    `span.face.suit-${suit}`,
    { class: [royal && "royal"] },
    h("b", {}, rank),
    symbol(suit, "svg.suit"),
    royal && symbol(rank, "svg.portrait"),
  );
});

/** A card to look at. @param {string} card @param {Props} [props] */
export function cardImage(card, props) {
  return h(
    "span.card",
    { key: card, role: "img", "aria-label": cardName(card), ...props },
    face(card),
  );
}

/** A card to tap. @param {string} card @param {Props} props @param {Child} [extra] */
export function cardButton(card, props, extra) {
  return h("button.card", { key: card, "aria-label": cardName(card), ...props }, face(card), extra);
}
