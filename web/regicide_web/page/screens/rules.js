/** A short reference for people. Nothing in the page is worked out from it. */

import { h } from "../core/dom.js";
import { openSheet } from "../core/overlays.js";
import { Screen } from "../core/screen.js";
import { cardImage } from "../parts/cards.js";
import { pageTitle, tabbed } from "../parts/controls.js";
import { rich } from "../parts/words.js";

const TURN = [
  [
    "Play",
    "one card or a combination. With partners you may yield and skip to the attack, unless all the others yielded last.",
  ],
  [
    "Use the power",
    "of every suit played, at the play's total. The enemy's own suit has no power against it.",
  ],
  ["Deal damage", "equal to the total. If the enemy falls, turn up the next and play again."],
  ["Take the attack.", "Discard cards worth at least the attack. If you cannot, everyone loses."],
];
const POWERS = [
  [
    "7H",
    "Hearts heal",
    "Shuffle the discard pile, and put that many of its cards under the tavern.",
  ],
  [
    "7D",
    "Diamonds draw",
    "Deal that many cards round the table, you first, passing full hands. Hearts come first.",
  ],
  ["7S", "Spades shield", "The attack drops by that much for the rest of the fight."],
  ["7C", "Clubs double", "The play deals twice the damage."],
];
const ENEMIES = [
  ["JS", "Jacks", "20 health, 10 attack"],
  ["QD", "Queens", "30 health, 15 attack"],
  ["KC", "Kings", "40 health, 20 attack"],
];
const NOTES = {
  Combinations: [
    "An Ace is worth 1, and can go with any one other card but a Jester: AC 8D is 9, with both powers.",
    "Two to four cards of one rank can go together if they total 10 or less: 3C 3H 3S. Aces join no such set.",
  ],
  "Fallen enemies": [
    "Played cards stay on the table until the enemy falls, and are then discarded with it.",
    "After exactly enough damage, the enemy goes on top of the tavern instead. In a hand, a Jack is worth 10, a Queen 15 and a King 20.",
  ],
  Jesters: [
    "With partners, a Jester is played alone. It ends the enemy's immunity, spares you the attack, and you choose who goes next.",
    "Solo, two lie aside. Before playing or paying, flip one to discard your hand and draw a new one. A win with none flipped is Gold, with one Silver, with two Bronze.",
  ],
  "Setting up": [
    "Stack the castle with the shuffled Jacks on top, then the Queens, then the Kings. The other cards are the tavern, with one Jester for three players and two for four.",
    "A full hand is 8 cards solo, 7 for two players, 6 for three and 5 for four. Never tell what you hold.",
  ],
};

/** @param {string[][]} rows A card, a name and a text each. */
function illustrated(rows) {
  const items = rows.map(([card = "", name, text]) =>
    h(
      "li.entry",
      {},
      cardImage(card, { "aria-hidden": true }),
      h("span.lines", {}, h("b", {}, name), h("small", {}, text)),
    ),
  );
  return h("ul.panel.list", {}, items);
}

function rulesText() {
  return h(
    "div.rules",
    { tabindex: 0 },
    h(
      "p",
      {},
      "Everyone plays together against twelve royals, one at a time. Defeat the last King and all win.",
    ),
    h("h2.label", {}, "A turn"),
    h(
      "ol.steps",
      {},
      TURN.map(([name, text]) => h("li", {}, h("span", {}, h("b", {}, name), " ", text))),
    ),
    h("h2.label", {}, "Suit powers"),
    illustrated(POWERS),
    h("h2.label", {}, "Enemies"),
    illustrated(ENEMIES),
    Object.entries(NOTES).map(([title, notes]) => [
      h("h2.label", {}, title),
      notes.map((note) => h("p", {}, rich(note))),
    ]),
  );
}

export function openRules() {
  openSheet("Rules", rulesText);
}

export class RulesScreen extends Screen {
  /** @override */
  view() {
    return tabbed("rules", pageTitle("Rules"), rulesText());
  }
}

customElements.define("rules-screen", RulesScreen);
