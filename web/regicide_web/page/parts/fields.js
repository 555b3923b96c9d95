/** The choices that more than one form offers. */

import { choice } from "./controls.js";
import { LEVELS, percent } from "./words.js";

/** @type {[HintMode, string][]} */
const HINT_MODES = [
  ["always", "Always"],
  ["asked", "On request"],
  ["off", "Off"],
];
const HINT_HELP = {
  always: "The best moves show at every turn, and one tap makes the first.",
  asked: "The best moves show when you tap Hint.",
  off: "Nothing is given away until the review.",
};

/** @param {HintMode} mode @param {(mode: HintMode) => void} set */
export function hintField(mode, set) {
  return choice("Hints", HINT_MODES, mode, set, HINT_HELP[mode]);
}

/** @param {string} label @param {number | null} level @param {(level: number | null) => void} set */
export function levelField(label, level, set) {
  const help =
    level === null
      ? "Makes the solver's move every time."
      : `A table of such players wins ${percent(level)} of its games without hints.`;
  return choice(label, LEVELS, level, set, help);
}
