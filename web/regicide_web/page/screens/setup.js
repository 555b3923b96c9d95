/** Choosing a table: for a game with real cards, or for a dealt one. */

import { call, onRefusal, Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { goInstead, Screen } from "../core/screen.js";
import { changeSettings, settings } from "../core/settings.js";
import { atTable } from "../game/house-rules.js";
import { eraseGame, isBlank, newGame, randomNumber, storedGames } from "../game/library.js";
import { readLink } from "../game/links.js";
import { ruledGame, ruleOn } from "../game/referee.js";
import { button, callout, choice, textField, topBar } from "../parts/controls.js";
import { hintField, levelField, nameFields } from "../parts/fields.js";
import { houseRules } from "../parts/house-rules.js";
import { begin } from "../parts/menu.js";
import { rich, seatName, seatOptions } from "../parts/words.js";

const TABLES = /** @type {const} */ ([
  [1, "Solo"],
  [2, "2"],
  [3, "3"],
  [4, "4"],
]);
const TITLES = { table: "At the table", play: "Play", pass: "Pass and play" };
/** Short enough to read out to a friend. */
const RANDOM_DEALS = 1_000_000;

export class SetupScreen extends Screen {
  /** @type {Api.GetSetupResponse | undefined} */
  #official;
  /** @type {Child} */
  #problem;
  #isStarting = false;

  /** @param {"table" | "play" | "pass"} mode @param {URLSearchParams} query */
  constructor(mode, query) {
    super();
    const { hints, partnerLevel, lastTable, lastNames } = settings();
    const { notices, ...link } = readLink(query);
    this.notices = notices;
    this.mode = mode;
    this.isDealt = mode !== "table";
    this.isInvited = this.isDealt && String(query) !== "";
    this.choices = {
      ...link,
      ...(this.isInvited ? {} : lastTable),
      partnerLevel: link.partnerLevel === undefined ? partnerLevel : link.partnerLevel,
      hints,
      firstPlayer: 0,
      people: 1,
      names: mode === "pass" ? lastNames : [],
    };
    if (mode === "pass")
      this.choices.people = this.choices.players = Math.max(2, this.choices.players);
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

  #complain = onRefusal(({ located, message, field }) => {
    const cause = field.startsWith("names") ? message : rich(located);
    this.#problem = ["This game cannot start: ", cause, "."];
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
    const people = this.mode === "pass" ? players : Math.min(this.choices.people, players);
    this.#choose({ players, people, firstPlayer: 0 });
    this.#askForRanges();
  }

  /** @param {string} text A number, or a pasted link. */
  #nameDeal(text) {
    const path = /#(\/(?:play\?|shared\/)\S+)/.exec(text)?.[1];
    if (path) goInstead(path);
    else this.#choose({ deal: { ...this.choices.deal, seed: text } });
  }

  /** @param {SavedGame["entry"]} [entry] */
  #begin(entry = "fresh") {
    if (this.#isStarting) return;
    this.#isStarting = true;
    this.update();
    (this.isDealt ? this.#deal() : this.#follow(entry)).then((game) => {
      const { players, rules, hints, partnerLevel, people, names } = this.choices;
      for (const { id } of storedGames().games.filter(isBlank)) eraseGame(id);
      if (!this.isInvited) changeSettings({ hints, partnerLevel, lastTable: { players, rules } });
      if (people > 1) changeSettings({ lastNames: names });
      begin(game, goInstead);
    }, this.#complain);
  }

  /** @param {Parameters<typeof newGame>[0]} fields */
  #game(fields) {
    const { hints, partnerLevel, title } = this.choices;
    return newGame({ hints, partnerLevel, title, ...fields });
  }

  /** One for each seat. At a real table, a seat may go without. */
  #names() {
    const { players, people, names } = this.choices;
    return Array.from({ length: players }, (_, seat) => {
      const typed = names[seat]?.trim() ?? "";
      if (!this.isDealt) return typed;
      if (seat < people) return typed || `Player ${seat + 1}`;
      return players - people > 1 ? `Bot ${seat - people + 1}` : "Bot";
    });
  }

  /** The players, and those of the house rules that change their game. */
  async #table() {
    const { players, rules } = this.choices;
    const official = await call("GameService/GetSetup", { players }, this.signal);
    return { players, rules: atTable(rules, official).inForce };
  }

  async #deal() {
    const { people } = this.choices;
    const typed = this.choices.deal.seed?.replace(/^\s*(deal)?\s*#?|\s/gi, "");
    const seed = typed || String(randomNumber() % RANDOM_DEALS);
    if (!/^\d+$/.test(seed)) throw new Refusal({ message: "a deal is a whole number, or a link" });
    const seats = people > 1 && { people: [...Array(people).keys()], names: this.#names() };
    const deal = { ...this.choices.deal, seed, moves: [], own: [], ...seats };
    const game = this.#game({ record: { start: await this.#table() }, deal });
    return ruledGame(game, await ruleOn(game, {}, this.signal));
  }

  /** @param {SavedGame["entry"]} entry */
  async #follow(entry) {
    const start = await this.#table();
    await call("GameService/GetSetup", start, this.signal);
    const { players, firstPlayer } = this.choices;
    const given = this.#names().filter(Boolean);
    // The referee would say so only after the cards have been entered.
    if (new Set(given.map((name) => name.toLowerCase())).size < given.length)
      throw new Refusal({ message: "two players have the same name" });
    const names = players > 1 && given.length ? this.#names() : undefined;
    const opening = entry === "joined" ? "join-enemy" : "hand";
    return this.#game({ record: { start, firstPlayer, names }, entry, opening });
  }

  /** @override */
  view() {
    const run = (/** @type {SavedGame["entry"]} */ entry) =>
      !this.#isStarting && (() => this.#begin(entry));
    return [
      topBar(TITLES[this.mode]),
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
        button(
          "primary",
          run("fresh"),
          this.#isStarting ? "Starting…" : this.isDealt ? "Deal" : "Start",
        ),
      ),
    ];
  }

  #lead() {
    if (!this.isDealt)
      return "Play with real cards, and tap in what happens. The page keeps score.";
    if (this.choices.people > 1)
      return "The page deals, and hides each hand while the phone goes round.";
    if (!this.isInvited) return "The page deals, and bots take the other seats.";
    const name = this.choices.title || "This deal";
    return `${name} gives the same cards to everyone with the same players and rules.`;
  }

  #peopleField() {
    const { players, people } = this.choices;
    const counts = TABLES.slice(0, players).map(
      ([count]) => /** @type {const} */ ([count, String(count)]),
    );
    const help = people < players && "Bots take the other seats.";
    return choice(
      "People on this phone",
      counts,
      people,
      (to) => this.#choose({ people: to }),
      help,
    );
  }

  #nameFields() {
    const { players, people, names } = this.choices;
    const unnamed = this.isDealt
      ? TABLES.slice(0, people).map(([place]) => `Player ${place}`)
      : seatOptions(players).map(([, name]) => name);
    return nameFields(unnamed, names, "oninput", (typed) => this.#choose({ names: typed }));
  }

  #fields() {
    const { players, people, partnerLevel, hints, firstPlayer, deal } = this.choices;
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
      choice("Players", TABLES.slice(this.mode === "pass" ? 1 : 0), players, (size) =>
        this.#seat(size),
      ),
      hasPartners && this.isDealt && this.#peopleField(),
      (this.isDealt ? people > 1 : hasPartners) && this.#nameFields(),
      people < players &&
        levelField(levelLabel, partnerLevel, (to) => this.#choose({ partnerLevel: to })),
      hasPartners &&
        !this.isDealt &&
        choice(
          "Who is to move",
          seatOptions(players, this.#names()),
          firstPlayer,
          (seat) => this.#choose({ firstPlayer: seat }),
          `${seatName(1, this.#names())} sits on your left.`,
        ),
      hintField(hints, (mode) => this.#choose({ hints: mode })),
      this.isDealt && !isSpeltOut && textField("Deal number or link", dealProps),
    ];
  }
}

customElements.define("setup-screen", SetupScreen);
