/** Entering the start of a game with real cards: a fresh deal, or a table in the middle of one. */

import { call, onRefusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { announce } from "../core/overlays.js";
import { Screen, showAgain } from "../core/screen.js";
import { titleOf } from "../game/library.js";
import { Trail } from "../game/trail.js";
import { enemyPanel, pileList } from "../parts/board.js";
import { cardImage, sorted } from "../parts/cards.js";
import { roundButton, topBar } from "../parts/controls.js";
import { dock, onDockKey, trailTools } from "../parts/dock.js";
import { tableFacts } from "../parts/menu.js";
import { capital, rich } from "../parts/words.js";
import { joiningForm } from "./opening-form.js";
import { STEPS } from "./opening-steps.js";
import { openRules } from "./rules.js";

/** @type {SavedGame["opening"][]} */
const JOINING = ["join-enemy", "join-hand", "join-played", "join-fallen", "join-table"];

export class OpeningScreen extends Screen {
  /** Why the referee will not have the present table, once it has said so. */
  refusal = "";
  /** What has been said so far of the royals that fell. @type {{count?: number, named?: string[]}} */
  fallen = {};
  /** @type {Api.GetSetupResponse | undefined} */
  #setup;
  /** The latest table that the referee accepted. @type {Api.GameStatus | undefined} */
  #status;
  /** Ends when the referee has judged the present table. */
  #judged = Promise.resolve();
  #trail;

  /** @param {SavedGame} game */
  constructor(game) {
    super();
    this.#trail = Trail.of(game);
  }

  get game() {
    return this.#trail.game;
  }

  get position() {
    return this.game.record.start ?? {};
  }

  get isJoining() {
    return this.game.entry === "joined";
  }

  /** @override */
  start() {
    this.classList.add("board");
    const { players, rules } = this.position;
    const take = (/** @type {Api.GetSetupResponse} */ setup) => {
      this.#setup = setup;
      this.#check();
    };
    call("GameService/GetSetup", { players, rules }, this.signal).then(
      take,
      onRefusal(({ located }) => this.#judge(located)),
    );
  }

  /** @override */
  onStorage() {
    if (this.#trail.catchUp()) showAgain();
  }

  /** @override @param {string} key */
  onKey(key) {
    return onDockKey(this.#plan(), key);
  }

  /** @param {Api.GameState} change @param {Partial<SavedGame>} [fields] Such as the next step. */
  enter(change, fields = {}, firstPlayer = this.game.record.firstPlayer) {
    const record = { ...this.game.record, start: { ...this.position, ...change }, firstPlayer };
    this.#step(() => this.#trail.enter((game) => Object.assign(game, fields, { record })));
  }

  /** A quick thumb may ask before the verdict is in. */
  async finish() {
    const { record } = this.game;
    await this.#judged;
    const isSound = record === this.game.record && !this.refusal && !this.signal.aborted;
    if (isSound) this.enter(this.#shownDefaults(), { opening: undefined });
  }

  /** What the form showed and was left alone is as good as said. The tavern has to be counted.
   * @returns {Api.GameState} */
  #shownDefaults() {
    const { players = 1, jestersLeft = this.#setup?.rules?.jesters, partners } = this.position;
    if (players === 1) return { jestersLeft };
    const sizes = this.#status?.board?.handSizes?.slice(1);
    return { partners: partners ?? sizes?.map((handSize) => ({ handSize })) };
  }

  /** @param {() => void} step */
  #step(step) {
    if (this.#trail.catchUp()) return showAgain();
    step();
    if (!this.game.opening) return showAgain();
    this.fallen = {};
    this.#check();
    announce(this.#plan().prompt);
  }

  /** A game that has moves already keeps them, so they have to fit as well. */
  #check() {
    const { record, opening, guessed: defeatedIsGuess } = this.game;
    const { start, firstPlayer, turns } = record;
    const isPresent = () => record === this.game.record;
    const follow = (/** @type {Api.GameRecord} */ asked) =>
      call("GameService/FollowGame", { record: asked, defeatedIsGuess }, this.signal);
    const judge = async () => {
      const { status } = await follow({ start, firstPlayer });
      if (isPresent()) this.#status = status;
      this.update();
      if (turns?.length) await follow(record);
    };
    const refuse = onRefusal(({ located }) => isPresent() && this.#judge(located));
    this.#judge("");
    if (opening === "join-table") this.#judged = judge().catch(refuse);
  }

  /** @param {string} refusal */
  #judge(refusal) {
    this.refusal = refusal;
    this.update();
    if (refusal) announce(refusal);
  }

  /** @override */
  view() {
    const { game } = this;
    const isForm = game.opening === "join-table";
    const status = isForm && this.#status && { ...this.#status, names: game.record.names };
    const rules = roundButton("rules", "Rules", () => openRules(game, this.signal));
    const help = "Each tap is saved, and can be undone.";
    this.setBusy(!this.#setup || (isForm && !status && !this.refusal));
    return [
      topBar(titleOf(game), rules, { facts: tableFacts(game, "House rules") }),
      status ? enemyPanel(status, undefined, () => pileList(status, game)) : this.#progress(),
      h(
        "div.feed",
        { tabindex: 0, role: "region", "aria-label": "The table" },
        isForm && this.#setup && (status || this.refusal)
          ? joiningForm(this, this.#status?.board ?? {}, this.#setup)
          : h("p.empty", {}, help),
      ),
      dock(this.#plan()),
    ];
  }

  #progress() {
    const { hand = [] } = this.position;
    const free = Math.max(0, (this.#setup?.rules?.handLimit ?? 0) - hand.length);
    const cards = sorted(hand).map((card, at, all) =>
      cardImage(card, { key: card + (at - all.indexOf(card)) }),
    );
    return h(
      "section.enemy.opening",
      { "aria-label": "Your hand so far" },
      h("h2", {}, this.isJoining ? "Join the game" : "Shuffle and deal"),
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
    const { opening = "hand" } = this.game;
    const trail = this.#trail;
    const canUndo = opening === "hand" ? this.position.hand?.length : opening !== "join-enemy";
    const undo = Boolean(canUndo) && (() => this.#step(() => trail.undo(takeBack)));
    const step = this.#setup
      ? STEPS[opening](this, this.#setup)
      : { prompt: "Starting the solver…", primary: { label: "Start" } };
    return {
      ...step,
      ...(this.refusal && { note: rich(capital(this.refusal)), refused: true }),
      tools: trailTools(trail, undo, () => this.#step(() => trail.redo())),
      picking: true,
    };
  }
}

/** Removes the last card of this step, or else goes back a step and keeps all. @param {SavedGame} game */
function takeBack(game) {
  const {
    opening,
    record: { start = {} },
  } = game;
  const cards = opening === "join-played" ? start.table : opening === "join-hand" && start.hand;
  if (!JOINING.includes(opening)) {
    start.hand?.pop();
    game.opening = "hand";
  } else if (cards && cards.length > 0) cards.pop();
  else game.opening = JOINING[JOINING.indexOf(opening) - 1];
}

customElements.define("opening-screen", OpeningScreen);
