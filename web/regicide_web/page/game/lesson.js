/** The guided first game: a set deal whose first seven moves show the rules, one at a time. */

import { newGame } from "./library.js";
import { sameMove } from "./selection.js";

const TAVERN = `7S 3H 5D 4C 4H 5S 9C 2D 5H AD 8S 10C 6D 9H 7C 3S 8D 2C 10S 6H
  AC 9D 7H 4S 10H 3D 8C AS 6S 7D 2H 9S 5C 10D AH 6C 8H 4D 2S 3C`;
const CASTLE = "JH JC JS JD QC QH QD QS KH KS KC KD";

/** @typedef {{title: string, text: string, move?: Api.Move}} Step */

/** @param {string[]} cards @returns {Api.Move} */
const play = (...cards) => ({ kind: "MOVE_KIND_PLAY", cards });
/** @param {string[]} cards @returns {Api.Move} */
const discard = (...cards) => ({ kind: "MOVE_KIND_DISCARD", cards });

/** @type {Step[]} */
export const STEPS = [
  {
    title: "Defeat twelve royals",
    text: "A card deals its number in damage, and its suit adds a power. Spades shield you: 7S cuts this Jack's attack from 10 to 3 for the whole fight.",
    move: play("7S"),
  },
  {
    title: "The enemy strikes back",
    text: "After your play, discard cards that add up to its attack or more. Your hand is your life: if you cannot pay, you lose.",
    move: discard("3H"),
  },
  {
    title: "Diamonds draw",
    text: "You do not draw each turn. Diamonds do that: 5D draws up to five cards from the tavern, which is the draw pile. A hand holds eight.",
    move: play("5D"),
  },
  {
    title: "Pay again",
    text: "Your shield still stands, so the attack is 3. You have no 3 left, and paying more gives no change.",
    move: discard("4H"),
  },
  {
    title: "Clubs deal double",
    text: "4C deals 8, exactly the health that the Jack has left. A royal killed exactly goes on top of the tavern, to fight for you.",
    move: play("4C"),
  },
  {
    title: "Combos, and Hearts",
    text: "After a kill you pay nothing, and play again. Cards of one number go together, up to a total of 10, and each suit works at that total. These shield 10, and the Heart heals: it puts discarded cards back under the tavern.",
    move: play("5H", "5S"),
  },
  {
    title: "Aces, and immunity",
    text: "An Ace is worth 1, and can join any one card. A royal blocks the power of its own suit, so 9C is not doubled here: with AD it deals exactly 10, and draws.",
    move: play("AD", "9C"),
  },
  {
    title: "Ten royals to go",
    text: "You drew JH, which is worth 10. If you are stuck, flip one of your two Jesters for a new hand; a win without them is Gold. Play on, and tap Hint whenever you like.",
  },
];

export function newLesson() {
  const [tavern, castle] = [TAVERN, CASTLE].map((cards) => cards.split(/\s+/));
  const deal = { seed: "1", tavern, castle, moves: [], own: [] };
  return newGame({
    kind: "lesson",
    title: "First game",
    hints: "asked",
    record: { start: {} },
    deal,
  });
}

/** What is taught after these turns, if anything. @param {SavedGame} game @param {Api.TurnReport[]} turns */
export function stepAfter({ kind }, turns) {
  const isOnCourse = turns.every(({ turn }, at) => sameMove(turn?.move, STEPS[at]?.move));
  return kind === "lesson" && isOnCourse ? STEPS[turns.length] : undefined;
}
