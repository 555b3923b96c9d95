/** Choosing a table: for a game with real cards, or for one that the server deals. */

import { call, onRefusal, Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { goInstead, Screen } from "../core/screen.js";
import { changeSettings, settings } from "../core/settings.js";
import { atTable } from "../game/house-rules.js";
import {
  eraseGame,
  isBlank,
  newGame,
  randomNumber,
  saveGame,
  storedGames,
} from "../game/library.js";
import { readLink } from "../game/links.js";
import { button, callout, choice, textField, topBar } from "../parts/controls.js";
import { hintField, levelField } from "../parts/fields.js";
import { houseRules } from "../parts/house-rules.js";
import { rich, seatOptions } from "../parts/words.js";

const TABLES = /** @type {const} */ ([
  [1, "Solo"],
  [2, "2"],
  [3, "3"],
  [4, "4"],
]);
/** Short enough to read out to a friend. */
const RANDOM_DEALS = 1_000_000;

export class SetupScreen extends Screen {
  /** @type {Api.GetSetupResponse | undefined} */
  #official;
  /** @type {Child} */
  #problem;
  #isStarting = false;

  /** @param {"table" | "play"} mode @param {URLSearchParams} query */
  constructor(mode, query) {
    super();
    const { hints, partnerLevel, lastTable } = settings();
    const { notices, ...link } = readLink(query);
    this.notices = notices;
    this.isDealt = mode === "play";
    this.isInvited = this.isDealt && String(query) !== "";
    this.choices = {
      ...link,
      ...(this.isInvited ? {} : lastTable),
      partnerLevel: link.partnerLevel === undefined ? partnerLevel : link.partnerLevel,
      hints,
      firstPlayer: 0,
    };
  }

  /** @override */
  start() {
    this.classList.add("setup");
    this.#askForRanges();
  }

  /** @override @param {string} key */
  onKey(key) {
    if (key === "enter") this.#begin();
    return key === "enter";
  }

  #askForRanges() {
    const { players } = this.choices;
    call("GameService/GetSetup", { players }, this.signal).then((official) => {
      if (players !== this.choices.players) return;
      this.#official = official;
      this.update();
    }, this.#complain);
  }

  #complain = onRefusal(({ located }) => {
    this.#problem = rich(`This game cannot start: ${located}.`);
    this.#isStarting = false;
    this.update();
  });

  /** @param {Partial<SetupScreen["choices"]>} change */
  #choose(change) {
    Object.assign(this.choices, change);
    this.#problem = undefined;
    this.update();
  }

  /** @param {number} players */
  #seat(players) {
    this.#choose({ players, firstPlayer: 0 });
    this.#askForRanges();
  }

  /** @param {string} text A number, or a pasted link. */
  #nameDeal(text) {
    const path = /#(\/play\?\S+)/.exec(text)?.[1];
    if (path) goInstead(path);
    else this.#choose({ deal: { ...this.choices.deal, seed: text } });
  }

  /** @param {SavedGame["entry"]} [entry] */
  #begin(entry = "fresh") {
    if (this.#isStarting) return;
    this.#isStarting = true;
    this.update();
    (this.isDealt ? this.#deal() : this.#follow(entry)).then((fields) => {
      const { players, rules, hints, partnerLevel, title } = this.choices;
      const game = newGame({ hints, partnerLevel, title, ...fields });
      for (const { id } of storedGames().games.filter(isBlank)) eraseGame(id);
      saveGame(game);
      if (!this.isInvited) changeSettings({ hints, partnerLevel, lastTable: { players, rules } });
      goInstead(`/game/${game.id}`);
    }, this.#complain);
  }

  /** The players, and those of the house rules that change their game. */
  async #table() {
    const { players, rules } = this.choices;
    const official = await call("GameService/GetSetup", { players }, this.signal);
    return { players, rules: atTable(rules, official).inForce };
  }

  async #deal() {
    const { partnerLevel } = this.choices;
    const typed = this.choices.deal.seed?.replace(/^\s*(deal)?\s*#?|\s/gi, "");
    const seed = typed || String(randomNumber() % RANDOM_DEALS);
    if (!/^\d+$/.test(seed)) throw new Refusal({ message: "a deal is a whole number, or a link" });
    const deal = { ...this.choices.deal, seed };
    const request = { deal, ...(await this.#table()), partnerLevel: partnerLevel ?? undefined };
    const { record = {} } = await call("GameService/PlayGame", request, this.signal);
    return { record, deal: { ...deal, moves: [], own: [] } };
  }

  /** @param {SavedGame["entry"]} entry */
  async #follow(entry) {
    const start = await this.#table();
    await call("GameService/GetSetup", start, this.signal);
    /** @type {SavedGame["opening"]} */
    const opening = entry === "joined" ? "join-enemy" : "hand";
    return { record: { start, firstPlayer: this.choices.firstPlayer }, entry, opening };
  }

  /** @override */
  view() {
    const run = (/** @type {SavedGame["entry"]} */ entry) =>
      !this.#isStarting && (() => this.#begin(entry));
    return [
      topBar(this.isDealt ? "Play" : "At the table"),
      h(
        "div.scroll",
        {},
        h(
          "div.page",
          {},
          this.notices.map((text) => h("p.notice", {}, `The link's ${text}, and is left out.`)),
          h("p.lead", {}, this.#lead()),
          h("div.panel.form", {}, this.#fields()),
          houseRules(this.choices.rules, this.#official, (rules) => this.#choose({ rules })),
        ),
      ),
      h(
        "div.foot",
        {},
        this.#problem && callout(this.#problem),
        !this.isDealt && button("plain", run("joined"), "Join mid-game"),
        button("primary", run("fresh"), this.isDealt ? "Deal" : "Start"),
      ),
    ];
  }

  #lead() {
    if (!this.isDealt)
      return "Play with real cards, and tap in what happens. The page keeps score.";
    if (!this.isInvited) return "The page deals, and bots take the other seats.";
    const name = this.choices.title || "This deal";
    return `${name} gives the same cards to everyone with the same players and rules.`;
  }

  #fields() {
    const { players, partnerLevel, hints, firstPlayer, deal } = this.choices;
    const hasPartners = players > 1;
    const levelLabel = this.isDealt ? "The bots' level" : "Your partners' level";
    /** @type {Props} */
    const dealProps = {
      value: deal.seed,
      placeholder: "A random one",
      oninput: ({ target }) => this.#nameDeal(target.value),
      onkeydown: (/** @type {KeyboardEvent} */ { key }) => this.onKey(key.toLowerCase()) || null,
    };
    const isSpeltOut = Boolean(deal.tavern ?? deal.castle);
    return [
      choice("Players", TABLES, players, (size) => this.#seat(size)),
      hasPartners &&
        levelField(levelLabel, partnerLevel, (to) => this.#choose({ partnerLevel: to })),
      hasPartners &&
        !this.isDealt &&
        choice(
          "Who is to move",
          seatOptions(players),
          firstPlayer,
          (seat) => this.#choose({ firstPlayer: seat }),
          "Partner 1 sits on your left.",
        ),
      hintField(hints, (mode) => this.#choose({ hints: mode })),
      this.isDealt && !isSpeltOut && textField("Deal number or link", dealProps),
    ];
  }
}

customElements.define("setup-screen", SetupScreen);
