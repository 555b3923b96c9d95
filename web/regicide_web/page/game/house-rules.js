/** The house rules by name. The server says what each is officially, and what it can be. */

/** @type {Record<keyof Api.HouseRules, string>} */
export const RULE_LABELS = {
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
export const RULE_NAMES = /** @type {(keyof Api.HouseRules)[]} */ (Object.keys(RULE_LABELS));

/** As in "Hand limit 6, Nobody may yield". @param {Api.HouseRules} rules */
export function ruleList(rules) {
  const given = RULE_NAMES.filter((name) => name in rules);
  return given
    .map((name) => RULE_LABELS[name] + (rules[name] === true ? "" : ` ${rules[name]}`))
    .join(", ");
}

/**
 * Sorts the rules that were chosen into those that change the game at a table, and those that it
 * has no use for. One that is official there is in neither.
 * @param {Api.HouseRules} chosen
 * @param {Api.GetSetupResponse} official
 * @returns {{inForce: Api.HouseRules, idle: Api.HouseRules}}
 */
export function atTable(chosen, { rules = {}, highestRules = {} }) {
  const sorted = { inForce: {}, idle: {} };
  for (const name of RULE_NAMES) {
    const [value, highest] = [chosen[name], highestRules[name]];
    if (value === undefined || Number(value) === Number(rules[name] ?? 0)) continue;
    const typed = typeof highest === "number" ? value : Boolean(value);
    Object.assign(highest ? sorted.inForce : sorted.idle, { [name]: typed });
  }
  return sorted;
}
