/** The form for house rules. The server says what each is officially, and what it can be. */

import { h } from "../core/dom.js";
import { symbol } from "./cards.js";
import { button, stepper, toggle } from "./controls.js";

/** @type {Record<keyof Api.HouseRules, string>} */
const LABELS = {
  handLimit: "Hand limit",
  jesters: "Jesters",
  enemyHealthBonus: "Extra enemy health",
  enemyAttackBonus: "Extra enemy attack",
  soloYield: "May yield in solo",
  setLimit: "Most that a set may total",
  acePartnerLimit: "Highest card with an Ace",
  neverYield: "Nobody may yield",
  yieldAfterPlay: "May yield after any play",
};

/**
 * @param {Api.HouseRules} rules Only those that differ from the official ones.
 * @param {Api.GetSetupResponse | undefined} official
 * @param {(rules: Api.HouseRules) => void} set
 */
export function houseRules(rules, official, set) {
  const changed = Object.keys(rules).length;
  const names = /** @type {(keyof Api.HouseRules)[]} */ (Object.keys(LABELS));
  const fields = official && names.map((name) => field(name, rules, official, set));
  return h(
    "details.panel",
    {},
    h(
      "summary",
      {},
      h("b", {}, "House rules"),
      h("small", {}, changed ? `${changed} changed` : "None"),
      symbol("next"),
    ),
    h(
      "div.form",
      {},
      fields,
      changed > 0 && button("link", () => set({}), "Use the official rules"),
    ),
  );
}

/**
 * @param {keyof Api.HouseRules} name
 * @param {Api.HouseRules} rules
 * @param {Api.GetSetupResponse} official
 * @param {(rules: Api.HouseRules) => void} set
 */
function field(name, rules, { rules: usual = {}, lowestRules = {}, highestRules = {} }, set) {
  const change = (/** @type {number | boolean} */ value) => {
    const { [name]: _, ...others } = rules;
    set(Number(value) === Number(usual[name] ?? 0) ? others : { ...others, [name]: value });
  };
  const value = rules[name] ?? usual[name];
  const [lowest, highest] = [lowestRules[name] ?? 0, highestRules[name] ?? 0];
  if (lowest === highest) return null;
  if (highest === true) return toggle(LABELS[name], Boolean(value), change);
  return stepper(LABELS[name], Number(value ?? 0), [Number(lowest), Number(highest)], change);
}
