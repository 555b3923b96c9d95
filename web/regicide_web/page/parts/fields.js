/** The choices that more than one form offers. */

import { h } from "../core/dom.js";
import { choice } from "./controls.js";
import { LEVELS, percent } from "./words.js";

/** @type {[HintMode, string][]} */
const HINT_MODES = [
  ["always", "Always"],
  ["asked", "On request"],
  ["off", "Off"],
];
const MOST_LETTERS = 20;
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

/**
 * @param {string[]} unnamed What each seat is called without a name.
 * @param {string[]} names
 * @param {"oninput" | "onchange"} when
 * @param {(names: string[]) => void} set
 */
export function nameFields(unnamed, names, when, set) {
  const inputs = unnamed.map((label, seat) => {
    /** @type {Props["onchange"]} */
    const take = ({ target }) =>
      set(unnamed.map((_, at) => (at === seat ? target.value : (names[at] ?? ""))));
    const props = { type: "text", autocomplete: "off", maxlength: MOST_LETTERS, [when]: take };
    return h("input", {
      ...props,
      "aria-label": label,
      placeholder: label,
      value: names[seat] ?? "",
    });
  });
  const legend = h("legend", {}, "Names, in turn order");
  return h("fieldset.field", { key: "names" }, legend, h("div.names", {}, inputs));
}
