/** The user's preferences. */

import { HINT_MODE, isObject, LEVEL, misfit, RULES, TEXT, WHOLE } from "./shapes.js";
import { readJson, write } from "./storage.js";

/** @type {Settings} */
const DEFAULTS = {
  theme: "system",
  hints: "asked",
  ownLevel: 0.45,
  partnerLevel: 0.45,
  objective: "OBJECTIVE_WIN",
  simulations: 4000,
  botPace: "watch",
  lastTable: { players: 1, rules: {} },
  lastNames: [],
};

/** @type {Record<string, import("./shapes.js").Shape>} */
const SHAPES = {
  theme: TEXT,
  hints: HINT_MODE,
  ownLevel: LEVEL,
  partnerLevel: LEVEL,
  objective: /^OBJECTIVE_/,
  simulations: WHOLE,
  botPace: TEXT,
  lastTable: { players: WHOLE, rules: RULES },
  lastNames: [TEXT],
};

/** One that is damaged goes back to its default. @returns {Settings} */
export function settings() {
  const stored = readJson("settings");
  const sound = Object.entries(isObject(stored) ? stored : {}).filter(
    ([name, value]) => misfit(value, SHAPES[name] ?? {}) === undefined,
  );
  return { ...DEFAULTS, ...Object.fromEntries(sound) };
}

/** @param {Partial<Settings>} change */
export function changeSettings(change) {
  write("settings", JSON.stringify({ ...settings(), ...change }));
  applyTheme();
}

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
systemIsDark.addEventListener("change", applyTheme);

export function applyTheme() {
  const { theme } = settings();
  const isDark = theme === "system" ? systemIsDark.matches : theme === "dark";
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
}

/**
 * How to search in a game. The seed is fixed so that a position always gets the same answer.
 * @param {SavedGame} game
 */
export function searchFor(game) {
  const { objective, simulations } = settings();
  const solo = (game.record.start?.players ?? 1) === 1;
  return {
    limit: { simulations },
    seed: "1",
    objective: solo ? objective : undefined,
    levels: { partners: solo ? undefined : (game.partnerLevel ?? undefined) },
  };
}
