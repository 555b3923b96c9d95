/** The user's preferences. */

import { h } from "../core/dom.js";
import { Screen } from "../core/screen.js";
import { changeSettings, settings } from "../core/settings.js";
import { choice, pageTitle, tabbed } from "../parts/controls.js";
import { hintField, levelField } from "../parts/fields.js";

/** @type {{[Name in "theme" | "objective" | "simulations" | "botPace"]: [Settings[Name], string][]}} */
const OPTIONS = {
  theme: [
    ["system", "System"],
    ["light", "Light"],
    ["dark", "Dark"],
  ],
  objective: [
    ["OBJECTIVE_WIN", "A win"],
    ["OBJECTIVE_BEST_MEDAL", "Best medal"],
    ["OBJECTIVE_GOLD", "Gold"],
  ],
  simulations: [
    [1000, "Quick"],
    [4000, "Normal"],
    [30_000, "Deep"],
  ],
  botPace: [
    ["watch", "One by one"],
    ["step", "At a tap"],
    ["skip", "At once"],
  ],
};
const KEYS = [
  ["1 to 9", "Select a card of your hand"],
  ["7 then H", "Name the 7 of Hearts; T is 10, X a Jester"],
  ["Enter", "Make the move"],
  ["Esc", "Clear the selection"],
  ["H, U, R", "Hint, undo, redo"],
  ["Y, F", "Yield, flip a Jester"],
  ["←, →, M", "In a review: back, on, next mistake"],
  ["→, S", "The bots' next move; skip to your turn"],
];

export class SettingsScreen extends Screen {
  /** @override */
  view() {
    const now = settings();
    /** @template {keyof Settings} Name @param {Name} name */
    const set = (name) => (/** @type {Settings[Name]} */ value) => {
      changeSettings({ [name]: value });
      this.update();
    };
    return tabbed(
      "settings",
      pageTitle("Settings"),
      h("h2.label", {}, "Advice"),
      h(
        "div.panel.form",
        {},
        hintField(now.hints, set("hints")),
        levelField("Your level", now.ownLevel, set("ownLevel")),
        levelField("Your partners' level", now.partnerLevel, set("partnerLevel")),
        choice("In solo, play for", OPTIONS.objective, now.objective, set("objective")),
        choice("Thinking", OPTIONS.simulations, now.simulations, set("simulations")),
      ),
      h(
        "p.help",
        {},
        "Chances are worked out for these levels, which are model players. A review estimates yours. A game keeps the hints and partners that it began with.",
      ),
      h("h2.label", {}, "Display"),
      h(
        "div.panel.form",
        {},
        choice("Theme", OPTIONS.theme, now.theme, set("theme")),
        choice("Show the bots' moves", OPTIONS.botPace, now.botPace, set("botPace")),
      ),
      h(
        "section.keys",
        {},
        h("h2.label", {}, "Keyboard"),
        h(
          "dl.panel",
          {},
          KEYS.map(([keys, use]) => [h("dt", {}, keys), h("dd", {}, use)]),
        ),
      ),
      h(
        "p.help",
        {},
        "Regicide belongs to its publisher, Badgers from Mars. This page is unofficial.",
      ),
    );
  }
}

customElements.define("settings-screen", SettingsScreen);
