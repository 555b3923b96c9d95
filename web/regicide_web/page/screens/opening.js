/** Entering the start of a game with real cards: a fresh deal, or a table in the middle of one. */

import { call, onRefusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { announce } from "../core/overlays.js";
import { Screen, showAgain } from "../core/screen.js";
import { loadGame, saveGame, titleOf } from "../game/library.js";
import { enemyPanel } from "../parts/board.js";
import { cardImage, RANKS, rankOf, sorted, without } from "../parts/cards.js";
import { roundButton, topBar } from "../parts/controls.js";
import { dock, onDockKey } from "../parts/dock.js";
import { toggled } from "../parts/picker.js";
import { capital, counted, rich } from "../parts/words.js";
import { joiningForm } from "./opening-form.js";
import { openRules } from "./rules.js";

export class OpeningScreen extends Screen {
  /** @type {Api.GetSetupResponse | undefined} */
  #setup;
  /** The latest table that the referee accepted. @type {Api.GameStatus | undefined} */
  #status;
  /** Its word on the present one: "" if it can be, and absent until it has answered.
   * @type {string | undefined} */
  #refusal;

  /** @param {SavedGame} game */
  constructor(game) {
    super();
    this.game = game;
  }

  get #start() {
    return this.game.record.start ?? {};
  }

  /** @override */
  start() {
    this.classList.add("board");
    const { players, rules } = this.#start;
    const take = (/** @type {Api.GetSetupResponse} */ setup) => {
      this.#setup = setup;
      this.#check();
    };
    call("GameService/GetSetup", { players, rules }, this.signal).then(
      take,
      onRefusal(({ message }) => this.#judge(message)),
    );
  }

  /** @override */
  onStorage() {
    if (loadGame(this.game.id)?.revision !== this.game.revision) showAgain();
  }

  /** @override @param {string} key */
  onKey(key) {
    return onDockKey(this.#plan(), key);
  }

  /** @param {Api.GameState} change @param {SavedGame["opening"]} opening The next step, if any. */
  #enter(change, opening, firstPlayer = this.game.record.firstPlayer) {
    if (loadGame(this.game.id)?.revision !== this.game.revision) return showAgain();
    const record = { start: { ...this.#start, ...change }, firstPlayer };
    const revision = this.game.revision + 1;
    this.game = { ...this.game, record, opening, revision, updated: Date.now() };
    saveGame(this.game);
    if (!opening) return showAgain();
    this.#check();
    announce(this.#plan().prompt);
  }

  #check() {
    const { record, opening } = this.game;
    this.#refusal = undefined;
    this.update();
    if (opening !== "join-table") return;
    const take = (/** @type {Api.FollowGameResponse} */ { status }, refusal = "") => {
      if (record !== this.game.record) return;
      this.#status = status ?? this.#status;
      this.#judge(refusal);
    };
    const refuse = onRefusal(({ message }) => take({}, message));
    call("GameService/FollowGame", { record }, this.signal).then(take, refuse);
  }

  /** @param {string} refusal */
  #judge(refusal) {
    this.#refusal = refusal;
    this.update();
    if (refusal) announce(refusal);
  }

  /** @override */
  view() {
    const status = this.game.opening === "join-table" && this.#status;
    /** @param {Api.GameState} change @param {number} [firstPlayer] */
    const set = (change, firstPlayer) => this.#enter(change, "join-table", firstPlayer);
    this.setBusy(!this.#setup);
    return [
      topBar(titleOf(this.game), roundButton("rules", "Rules", openRules)),
      status ? enemyPanel(status) : this.#progress(),
      h(
        "div.feed",
        { tabindex: 0, role: "region", "aria-label": "The table" },
        status && this.#setup
          ? joiningForm(this.game.record, status.board ?? {}, this.#setup, set)
          : h(
              "p.empty",
              {},
              "Only your own cards are entered. Each tap is saved, and can be undone.",
            ),
      ),
      dock(this.#plan()),
    ];
  }

  #progress() {
    const { hand = [] } = this.#start;
    const free = Math.max(0, (this.#setup?.rules?.handLimit ?? 0) - hand.length);
    const cards = sorted(hand).map((card, at, all) =>
      cardImage(card, { key: card + (at - all.indexOf(card)) }),
    );
    return h(
      "section.enemy.opening",
      { "aria-label": "Your hand so far" },
      h("h2", {}, this.game.entry === "joined" ? "Join the game" : "Shuffle and deal"),
      h(
        "div.slots",
        {},
        cards,
        Array.from({ length: free }, () => h("i")),
      ),
    );
  }

  /** @returns {DockPlan} */
  #plan() {
    const setup = this.#setup;
    const step = this.game.opening;
    const note = rich(capital(this.#refusal ?? ""));
    const tools = [{ icon: "undo", label: "Undo", key: "u", run: this.#undoer() }];
    const common = { tools, note, refused: Boolean(this.#refusal), picking: true };
    if (!setup)
      return { ...common, prompt: "Waiting for the server…", primary: { label: "Start" } };
    if (step === "hand" || step === "join-hand") return { ...common, ...this.#handPlan(setup) };
    if (step !== "join-table") return { ...common, ...this.#enemyPlan(setup) };
    const run = this.#refusal === "" && (() => this.#enter({}, undefined));
    return { ...common, prompt: "Set the table as it stands", primary: { label: "Start", run } };
  }

  #undoer() {
    const { hand = [] } = this.#start;
    const shorter = { hand: hand.slice(0, -1) };
    const { players, rules, enemy } = this.#start;
    const cleared = Object.fromEntries(Object.keys(this.#start).map((name) => [name, undefined]));
    switch (this.game.opening) {
      case "join-table":
        return () => this.#enter({ ...cleared, players, rules, enemy, hand }, "join-hand");
      case "join-hand":
        return () => this.#enter(shorter, hand.length ? "join-hand" : "join-enemy");
      default:
        return hand.length > 0 && (() => this.#enter(shorter, "hand"));
    }
  }

  /** @param {Api.GetSetupResponse} setup */
  #handPlan({ tavern = [], enemies = [], rules }) {
    const { hand = [], enemy = "" } = this.#start;
    const isJoining = this.game.entry === "joined";
    const limit = rules?.handLimit ?? 0;
    const reached = (/** @type {string} */ card) =>
      RANKS.indexOf(rankOf(card)) <= RANKS.indexOf(rankOf(enemy));
    const royals = isJoining ? enemies.map(({ card = "" }) => card).filter(reached) : [];
    const next = isJoining ? "join-table" : "enemy";
    /** @param {string} card @param {boolean} wasChosen */
    const tap = (card, wasChosen) => {
      const held = toggled(hand, card, wasChosen);
      if (held.length > limit) return;
      this.#enter({ hand: held }, held.length < limit ? this.game.opening : next);
    };
    const prompt = isJoining
      ? "The cards in your hand"
      : `The ${counted(limit, "card")} you were dealt`;
    const done = {
      label: `I hold ${counted(hand.length, "card")}`,
      run: () => this.#enter({ hand }, next),
    };
    return {
      prompt,
      note: "Tap each one.",
      offer: { label: prompt, cards: [...tavern, ...without(royals, [enemy])], chosen: hand, tap },
      primary: isJoining ? done : { label: `${counted(limit - hand.length, "card")} to go` },
    };
  }

  /** @param {Api.GetSetupResponse} setup */
  #enemyPlan({ enemies = [], firstEnemies = [] }) {
    const isJoining = this.game.entry === "joined";
    const prompt = isJoining ? "The enemy" : "The first enemy";
    const cards = isJoining ? enemies.map(({ card = "" }) => card) : firstEnemies;
    const tap = (/** @type {string} */ enemy) =>
      this.#enter({ enemy }, isJoining ? "join-hand" : undefined);
    return {
      prompt,
      note: "Tap the one that is face up.",
      offer: { label: prompt, cards, chosen: [], tap },
      primary: { label: "1 card to go" },
    };
  }
}

customElements.define("opening-screen", OpeningScreen);
