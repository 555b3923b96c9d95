/** The form for house rules. */

import { h } from "../core/dom.js";
import { atTable, RULE_LABELS, RULE_NAMES, ruleList } from "../game/house-rules.js";
import { symbol } from "./cards.js";
import { button, stepper, toggle } from "./controls.js";

/**
 * @param {Api.HouseRules} rules Those that were chosen, for a table of any size.
 * @param {Api.GetSetupResponse | undefined} official
 * @param {(rules: Api.HouseRules) => void} set
 */
export function houseRules(rules, official, set) {
  const { inForce, idle } = official ? atTable(rules, official) : { inForce: rules, idle: {} };
  const fields = official && RULE_NAMES.map((name) => field(name, rules, official, set));
  const unused = ruleList(idle);
  return [
    h(
      "details.panel",
      {},
      h(
        "summary",
        {},
        h("b", {}, "House rules"),
        h("small", {}, ruleList(inForce) || "None"),
        symbol("next"),
      ),
      h(
        "div.form",
        {},
        fields,
        ruleList(rules) && button("link", () => set({}), "Use the official rules"),
      ),
    ),
    unused && h("p.help", { role: "alert" }, `Not used with this many players: ${unused}.`),
  ];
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
  if (highest === true) return toggle(RULE_LABELS[name], Boolean(value), change);
  return stepper(RULE_LABELS[name], Number(value ?? 0), [Number(lowest), Number(highest)], change);
}
