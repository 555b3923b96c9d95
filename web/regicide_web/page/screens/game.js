/** A game under way, with real cards or dealt ones. */

import { onRefusal, recommend } from "../core/api.js";
import { h } from "../core/dom.js";
import { announce, openSheet } from "../core/overlays.js";
import { Screen } from "../core/screen.js";
import { settings } from "../core/settings.js";
import { HintPlan } from "../game/hint-plan.js";
import { stepAfter } from "../game/lesson.js";
import { isOver, isPassed, titleOf } from "../game/library.js";
import { moveKey, Selection, sameMove } from "../game/selection.js";
import { Session } from "../game/session.js";
import { enemyPanel, sceneAfter } from "../parts/board.js";
import { button, callout, roundButton, topBar } from "../parts/controls.js";
import { dock, onDockKey } from "../parts/dock.js";
import { hintList, hintQuestion, objectiveName, worthSaying } from "../parts/hints.js";
import { openCorrections } from "../parts/mending.js";
import { resultMark, tableFacts } from "../parts/menu.js";
import { capital, counted, moveText, percent, rich, spoken, turnWords } from "../parts/words.js";
import { coverPanel } from "./game-cover.js";
import { planFor } from "./game-docks.js";
import { lessonPanel } from "./game-lesson.js";
import { gameMenu, pileSheet } from "./game-sheets.js";
import { openRules } from "./rules.js";

const BOT_MILLIS = 1500;
const LOG_LENGTH = 12;

export class GameScreen extends Screen {
  /** Present once asked for, and with `advice` or a `failure` once that has come.
   * @type {{advice?: Api.RecommendResponse, failure?: string} | undefined} */
  hint;
  /** Present while the cards that Hearts moved are being named.
   * @type {{cards: string[], stayed: boolean} | undefined} */
  healing;
  /** Every card offered so far for the last turn's draw, so that none moves under the thumb.
   * @type {string[]} */
  drawable = [];
  /** While the bots' moves are shown one by one, the next of them. @type {number | undefined} */
  watching;
  /** The bots' moves up to this position were shown one by one. */
  hasWatched = false;
  #botTimer = 0;
  #plan = new HintPlan();
  /** The best moves of each hint that was shown, by the moves before it. @type {Map<string, (Api.Move | undefined)[]>} */
  #advised = new Map();

  /** @param {SavedGame} game */
  constructor(game) {
    super();
    this.session = new Session(game, () => this.#onPosition());
    this.selection = new Selection(
      (move) => this.session.trial(move),
      () => this.#onSelection(),
    );
  }

  get status() {
    return this.session.ruling?.status ?? {};
  }

  /** Those that have been shown. */
  get turns() {
    return (this.session.ruling?.turns ?? []).slice(0, this.watching);
  }

  /** By seat, counted from whoever's view is shown. */
  get names() {
    return (this.session.ruling?.record ?? this.session.game.record).names;
  }

  get scene() {
    const { names } = this;
    const next = this.session.ruling?.turns?.[this.watching ?? -1];
    if (next) return { board: next.board, state: next.state, seat: next.turn?.seat, names };
    return { ...sceneAfter(this.status, this.turns.at(-1)), names };
  }

  get lesson() {
    return this.session.ruling && stepAfter(this.session.game, this.turns);
  }

  get #course() {
    return String(this.turns.map(({ turn }) => moveKey(turn?.move ?? {})));
  }

  /** The ruling is on the present position, and the board shows it. */
  get #isSettled() {
    const { pending, problem } = this.session;
    return !pending && !problem && this.watching === undefined;
  }

  /** @override */
  start() {
    this.classList.add("board");
    this.signal.addEventListener("abort", () => {
      this.session.close();
      clearTimeout(this.#botTimer);
    });
    this.session.refresh();
  }

  /** @override */
  onStorage() {
    if (!this.session.catchUp()) this.update();
  }

  /** @override @param {string} key */
  onKey(key) {
    return onDockKey(planFor(this), key);
  }

  /** @param {Api.Move} [move] */
  select(move) {
    this.selection.set(move, this.status.legalMoves);
  }

  /** Makes a move of one's own, and marks it if a hint advised it. @param {Api.Move} move */
  make(move) {
    const planned = this.#plan.nextIn(this.session.game.record);
    const advised = [planned, ...(this.#advised.get(this.#course) ?? [])];
    this.session.move(
      move,
      advised.some((each) => sameMove(each, move)),
    );
  }

  askForHint() {
    if (this.session.isCovered || this.lesson?.move) return;
    this.querySelector(".feed")?.scrollTo(0, 0);
    if ((this.hint && !this.hint.failure) || !this.#isSettled || !this.status.legalMoves) return;
    const { game, signal } = this.session;
    const { record } = game;
    /** @type {NonNullable<GameScreen["hint"]>} */
    const hint = {};
    const take = (/** @type {Api.RecommendResponse} */ advice) => {
      hint.advice = advice;
      this.update();
      const best = advice.recommendations?.[0];
      if (!best?.move) return;
      const equals = advice.recommendations?.filter((each) => each === best || each.tied) ?? [];
      for (const each of equals) this.#plan.note(record, each);
      this.#advised.set(
        this.#course,
        equals.map(({ move }) => move),
      );
      this.session.admit("hints");
      const chance = `${percent(best.headlineProbability)} for ${objectiveName(advice.headline)}`;
      announce(spoken(`Hint: ${moveText(best.move, this.names)}, ${chance}.`));
    };
    const fail = onRefusal(({ message }) => {
      hint.failure = message;
      this.update();
    });
    this.hint = hint;
    const planned = this.#plan.nextIn(record);
    recommend({ record, planned, ...hintQuestion(game) }, signal).then(take, fail);
    this.update();
  }

  /** Shows the board before this turn, or as it stands if there is none. @param {number} [turn] */
  watch(turn) {
    clearTimeout(this.#botTimer);
    this.watching = this.session.ruling?.turns?.[turn ?? -1] ? turn : undefined;
    this.hasWatched ||= this.watching !== undefined;
    if (this.watching !== undefined && settings().botPace === "watch") {
      this.#botTimer = setTimeout(() => this.watch((turn ?? 0) + 1), BOT_MILLIS);
    }
    if (this.session.game.hints === "always") this.askForHint();
    this.update();
    this.#describe();
  }

  #onPosition() {
    const { pending, ruling } = this.session;
    clearTimeout(this.#botTimer);
    this.selection.clear();
    this.hint = this.healing = this.watching = undefined;
    this.hasWatched = false;
    if (pending) return this.update();
    const { kind, known = [], candidates = [] } = this.status.needs ?? {};
    const offered = kind === "FACT_KIND_DRAWN" ? [...known, ...candidates] : [];
    if (!offered.length || offered.some((card) => !this.drawable.includes(card))) {
      this.drawable = offered;
    }
    const firstOfBots = ruling?.turns?.findIndex(({ board }) => board);
    const skips = settings().botPace === "skip" || isPassed(this.session.game);
    this.watch(skips ? undefined : firstOfBots);
    this.querySelector(".feed")?.scrollTo(0, 0);
  }

  #onSelection() {
    this.update();
    const { refusal, sentence } = this.selection.report ?? {};
    announce(spoken(refusal ?? sentence));
  }

  /** Tells a screen reader what happened, where things stand and what is asked. */
  #describe() {
    const { sentence } = (!this.session.isCovered && this.turns.at(-1)) || {};
    const { chores = [] } = this.status;
    const { enemy, health = 0, attack = 0 } = this.scene.board ?? {};
    const parts = [
      sentence,
      ...(this.session.game.deal ? [] : chores),
      enemy && `${enemy} has ${health} health and attacks for ${attack}`,
      this.lesson?.text,
      planFor(this).prompt,
    ];
    announce(spoken(parts.flatMap((part) => part?.replace(/\.$/, "") ?? []).join(". ")));
  }

  /** @override */
  view() {
    const { game, pending, problem, awaitsBots, isCovered } = this.session;
    const { move, report } = this.selection;
    const tools = [
      roundButton("rules", "Rules", () => openRules(game, this.signal)),
      roundButton("more", "Game menu", () => openSheet("This game", () => gameMenu(this))),
    ];
    const isBusy = pending || Boolean(move && !report);
    this.setBusy(isBusy, isBusy && !awaitsBots);
    return [
      topBar(titleOf(game), tools, { facts: tableFacts(game, "House rules") }),
      enemyPanel(this.scene, report?.effects, () => pileSheet(this)),
      h(
        "div.feed",
        { tabindex: 0, role: "region", "aria-label": "Hints and moves" },
        problem && this.#problem(),
        isCovered && this.#isSettled && coverPanel(this),
        this.#feed(),
      ),
      dock(planFor(this)),
    ];
  }

  #feed() {
    const { lesson, hint, turns } = this;
    return [
      this.#isSettled && [this.#result(), this.#chores()],
      lesson && !hint && lessonPanel(lesson),
      this.#hints(),
      turns.length > 0
        ? this.#log()
        : !hint && !lesson && !this.session.isCovered && this.#firstWords(),
    ];
  }

  #hints() {
    const { hint, session, selection } = this;
    const retry = button("link", () => this.askForHint(), "Try again");
    if (hint?.failure) return callout(rich(`No hint: ${hint.failure}.`), retry);
    const select = (/** @type {Api.Move} */ move) => this.select(move);
    const { legalMoves = [] } = this.status;
    const last = this.turns.at(-1);
    const isBots = session.game.deal && last?.turn?.seat;
    return (
      hint && [
        Boolean(isBots) && h("p.help.just-now", { "aria-hidden": true }, this.#told(last)),
        hintList(session.game, hint.advice, legalMoves, selection.move, select),
      ]
    );
  }

  #problem() {
    const advice = this.session.canUndo ? " Undo goes back one entry." : "";
    return h(
      "section.panel.callout",
      { role: "alert" },
      h("h2", {}, "This game cannot go on from here"),
      h("p", {}, rich(`${capital(this.session.problem)}. It is still saved.${advice}`)),
      button("plain", () => this.session.refresh(), "Try again"),
    );
  }

  #result() {
    const { status } = this;
    if (!isOver(status)) return null;
    const moves = counted(this.turns.length, "move");
    return h(
      "section.result",
      {},
      resultMark(status),
      h(
        "h2",
        {},
        status.outcome === "GAME_OUTCOME_WON" ? "The last King has fallen" : "The castle stands",
      ),
      h("p", {}, `${status.enemiesDefeated ?? 0} defeated in ${moves}`),
      status.cause && h("p", {}, rich(status.cause)),
    );
  }

  #chores() {
    const { chores = [], optionalFact } = this.status;
    if (this.session.game.deal || !(chores.length || optionalFact)) return null;
    const nameThem = () => {
      const { count = 0, candidates = [], othersStayed = false } = optionalFact ?? {};
      this.healing = { cards: [], stayed: othersStayed && 2 * count > candidates.length };
      this.update();
      this.takeFocus(".prompt");
    };
    return h(
      "section.chores",
      { key: this.turns.length, "aria-label": "To do with the cards" },
      h(
        "ul",
        {},
        chores.map((chore) => h("li", {}, rich(chore))),
      ),
      optionalFact && !this.healing && button("link", nameThem, "Name the healed cards (optional)"),
    );
  }

  /** Under the cover, without the cards that the last player drew. @param {Api.TurnReport} [report] */
  #told({ turn, sentence = "", publicSentence = sentence } = {}) {
    const told = this.session.isCovered ? publicSentence : sentence;
    return turnWords(told, this.names?.[turn?.seat ?? 0]);
  }

  /** The latest turn first. */
  #log() {
    const { session, turns } = this;
    const first = Math.max(turns.length - LOG_LENGTH, 0);
    const lines = turns
      .slice(first)
      .map((turn, at) => h("li", { key: first + at }, this.#told(turn)));
    const correct = () => openCorrections(session);
    return h(
      "section.latest",
      {},
      h(
        "header",
        {},
        h("h2.label", {}, "Latest moves"),
        !session.game.deal && button("link", correct, "Correct a card"),
      ),
      h("ol.log", { "aria-label": "Latest moves" }, lines.reverse()),
    );
  }

  #firstWords() {
    const { game, ruling } = this.session;
    const warnings = worthSaying(ruling?.warnings);
    const help = game.deal
      ? "Tap cards to see what they would do."
      : "Enter each move as it is made. The page keeps the score.";
    return [
      this.#isSettled && h("p.empty", {}, help),
      warnings.map((text) => h("p.help", {}, rich(capital(text)))),
    ];
  }
}

customElements.define("game-screen", GameScreen);
