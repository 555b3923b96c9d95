/** A short reference for people. Nothing in the page is worked out from it. */

import { guideTile } from "../coach/guide-screen.js";
import { call, onRefusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { openSheet, redrawSheet } from "../core/overlays.js";
import { Screen } from "../core/screen.js";
import { playersOf, rulesOf } from "../game/library.js";
import { cardImage, rankName } from "../parts/cards.js";
import { pageTitle, steps, tabbed } from "../parts/controls.js";
import { lessonTile } from "../parts/menu.js";
import { rich } from "../parts/words.js";

/** @typedef {[text: string, ...overruledBy: (keyof Api.HouseRules)[]]} Passage */

const TURN = [
  ["Play", "one card or a combination."],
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
const ENEMIES = ["JS", "QD", "KC"];
/** @type {Record<string, Passage[]>} */
const NOTES = {
  Yielding: [
    [
      "With partners you may yield and skip to the attack, unless all the others yielded last.",
      "neverYield",
      "yieldAfterPlay",
      "soloYield",
    ],
  ],
  Combinations: [
    [
      "An Ace is worth 1, and can go with any one other card but a Jester: AC 8D is 9, with both powers.",
      "acePartnerLimit",
    ],
    [
      "Two to four cards of one rank can go together if they total 10 or less: 3C 3H 3S. Aces join no such set.",
      "setLimit",
    ],
  ],
  "Fallen enemies": [
    ["Played cards stay on the table until the enemy falls, and are then discarded with it."],
    [
      "After exactly enough damage, the enemy goes on top of the tavern instead. In a hand, a Jack is worth 10, a Queen 15 and a King 20.",
    ],
  ],
  Jesters: [
    [
      "With partners, a Jester is played alone. It ends the enemy's immunity, spares you the attack, and you choose who goes next.",
    ],
    [
      "Solo, they lie aside. Before playing or paying, flip one to discard your hand and draw a new one. A win with none flipped is Gold, with one Silver, with two Bronze.",
    ],
  ],
  "Setting up": [
    [
      "Stack the castle with the shuffled Jacks on top, then the Queens, then the Kings. The other cards are the tavern. Never tell what you hold.",
    ],
    [
      "There are two Jesters solo, none for two players, one for three and two for four.",
      "jesters",
    ],
    ["A full hand is 8 cards solo, 7 for two players, 6 for three and 5 for four.", "handLimit"],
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

/** @param {Api.GetSetupResponse} setup Empty until it has come. @param {Api.HouseRules} rules */
function rulesText({ enemies = [], houseRules = [] }, rules) {
  const figures = enemies
    .filter(({ card = "" }) => ENEMIES.includes(card))
    .map(({ card = "", health = 0, attack = 0 }) => [
      card,
      `${rankName(card)}s`,
      `${health} health, ${attack} attack`,
    ]);
  const notes = Object.entries(NOTES).map(([title, passages]) => {
    const valid = passages.filter(([, ...overruling]) => !overruling.some((name) => name in rules));
    return (
      valid.length > 0 && [h("h2.label", {}, title), valid.map(([text]) => h("p", {}, rich(text)))]
    );
  });
  return h(
    "div.rules",
    { tabindex: 0 },
    houseRules.length > 0 &&
      h(
        "section.panel.finding",
        {},
        h("h3", {}, "House rules"),
        houseRules.map((rule) => h("p", {}, rule)),
      ),
    h(
      "p",
      {},
      "Everyone plays together against twelve royals, one at a time. Defeat the last King and all win.",
    ),
    h("h2.label", {}, "A turn"),
    steps(TURN),
    h("h2.label", {}, "Suit powers"),
    illustrated(POWERS),
    figures.length > 0 && [h("h2.label", {}, "Enemies"), illustrated(figures)],
    notes,
  );
}

/** Gives a view that fills in once the server has said the table's figures.
 * @param {Api.GetSetupRequest} table @param {AbortSignal} signal @param {() => void} redraw */
function rulesAt(table, signal, redraw) {
  /** @type {Api.GetSetupResponse} */
  let setup = {};
  const take = (/** @type {Api.GetSetupResponse} */ answer) => {
    setup = answer;
    redraw();
  };
  const refuse = onRefusal(({ located }) => take({ houseRules: [located] }));
  call("GameService/GetSetup", table, signal).then(take, refuse);
  return () => rulesText(setup, table.rules ?? {});
}

/** @param {SavedGame} game @param {AbortSignal} signal */
export function openRules(game, signal) {
  const table = { players: playersOf(game), rules: rulesOf(game) };
  openSheet("Rules", rulesAt(table, signal, redrawSheet));
}

export class RulesScreen extends Screen {
  #text = rulesAt({}, this.signal, () => this.update());

  /** @override */
  view() {
    return tabbed(
      "rules",
      pageTitle("Rules"),
      h("div.tiles", {}, lessonTile(), guideTile()),
      this.#text(),
    );
  }
}

customElements.define("rules-screen", RulesScreen);
