/** A game under way, with real cards or dealt ones. */

import { call, onRefusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { announce, openSheet } from "../core/overlays.js";
import { Screen } from "../core/screen.js";
import { settings } from "../core/settings.js";
import { isOver, titleOf } from "../game/library.js";
import { Selection } from "../game/selection.js";
import { Session } from "../game/session.js";
import { enemyPanel, sceneAfter } from "../parts/board.js";
import { button, roundButton, topBar } from "../parts/controls.js";
import { dock, onDockKey } from "../parts/dock.js";
import { hintField } from "../parts/fields.js";
import { hintList, hintQuestion } from "../parts/hints.js";
import { gameActions, resultMark, titleField } from "../parts/menu.js";
import { capital, counted, moveText, percent, rich, seatName, spoken } from "../parts/words.js";
import { planFor } from "./game-docks.js";
import { openRules } from "./rules.js";

const BOT_MILLIS = 1500;
const LOG_LENGTH = 12;

export class GameScreen extends Screen {
  /** Present once asked for, and with `advice` once that has come.
   * @type {{advice?: Api.RecommendResponse} | undefined} */
  hint;
  /** Present while the cards that Hearts moved are being named.
   * @type {{cards: string[], stayed: boolean} | undefined} */
  healing;
  /** Every card offered so far for the last turn's draw, so that none moves under the thumb.
   * @type {string[]} */
  drawable = [];
  /** While the bots' moves are shown one by one, the next of them. @type {number | undefined} */
  watching;
  #botTimer = 0;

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

  get scene() {
    const next = this.session.ruling?.turns?.[this.watching ?? -1];
    if (next) return { board: next.board, state: next.state, seat: next.turn?.seat };
    return sceneAfter(this.status, this.turns.at(-1));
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

  askForHint() {
    if (this.hint || !this.#isSettled || !this.status.legalMoves) return;
    const { game, signal } = this.session;
    /** @type {NonNullable<GameScreen["hint"]>} */
    const hint = {};
    const take = (/** @type {Api.RecommendResponse} */ advice) => {
      hint.advice = advice;
      this.update();
      const { move, winProbability } = advice.recommendations?.[0] ?? {};
      if (move) announce(spoken(`Hint: ${moveText(move)}, ${percent(winProbability)}.`));
    };
    this.hint = hint;
    call("SolverService/Recommend", { record: game.record, ...hintQuestion(game) }, signal).then(
      take,
      onRefusal(({ message }) => take({ warnings: [`No hint: ${message}.`] })),
    );
    this.update();
  }

  /** Shows the board before this turn, or as it stands if there is none. @param {number} [turn] */
  watch(turn) {
    clearTimeout(this.#botTimer);
    this.watching = this.session.ruling?.turns?.[turn ?? -1] ? turn : undefined;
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
    if (pending) return this.update();
    const { kind, known = [], candidates = [] } = this.status.needs ?? {};
    const offered = kind === "FACT_KIND_DRAWN" ? [...known, ...candidates] : [];
    if (!offered.length || offered.some((card) => !this.drawable.includes(card))) {
      this.drawable = offered;
    }
    const firstOfBots = ruling?.turns?.findIndex(({ board }) => board);
    this.watch(settings().botPace === "skip" ? undefined : firstOfBots);
    this.querySelector(".feed")?.scrollTo(0, 0);
  }

  #onSelection() {
    this.update();
    const { refusal, sentence } = this.selection.report ?? {};
    announce(spoken(refusal ?? sentence));
  }

  /** Tells a screen reader what happened, where things stand and what is asked. */
  #describe() {
    const { sentence, chores = [] } = this.turns.at(-1) ?? {};
    const { enemy, health = 0, attack = 0 } = this.scene.board ?? {};
    const parts = [
      sentence,
      ...(this.session.game.deal ? [] : chores),
      enemy && `${enemy} has ${health} health and attacks for ${attack}`,
      planFor(this).prompt,
    ];
    announce(spoken(parts.flatMap((part) => part?.replace(/\.$/, "") ?? []).join(". ")));
  }

  /** @override */
  view() {
    const { game, pending, problem } = this.session;
    const { move, report } = this.selection;
    const tools = [
      roundButton("rules", "Rules", openRules),
      roundButton("more", "Game menu", () => openSheet("This game", () => this.#menu())),
    ];
    const { turns } = this;
    const sinceOwn = game.deal ? turns.findLastIndex(({ turn }) => !turn?.seat) + 1 : turns.length;
    const select = (/** @type {Api.Move} */ chosen) => this.select(chosen);
    this.setBusy(pending || Boolean(move && !report));
    return [
      topBar(titleOf(game), tools),
      enemyPanel(this.scene, report?.effects),
      h(
        "div.feed",
        { tabindex: 0, role: "region", "aria-label": "Hints and moves" },
        problem && this.#problem(),
        this.#isSettled && [this.#result(), this.#chores()],
        this.hint && this.#log("The bots' moves", sinceOwn, turns.length),
        this.hint && hintList(game, this.hint.advice, this.status.legalMoves ?? [], move, select),
        this.#log("Latest moves", turns.length - LOG_LENGTH, this.hint ? sinceOwn : turns.length),
        !turns.length && !this.hint && this.#firstWords(),
      ),
      dock(planFor(this)),
    ];
  }

  #problem() {
    const advice = this.session.canUndo ? " Undo goes back one entry." : "";
    return h(
      "section.panel.callout",
      { role: "alert" },
      h("h2", {}, "This game cannot go on from here"),
      h("p", {}, rich(`${capital(this.session.problem)}. It is still saved.${advice}`)),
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
      status.outcome === "GAME_OUTCOME_LOST" && h("p", {}, rich(defeat(status))),
    );
  }

  #chores() {
    const { chores } = this.turns.at(-1) ?? {};
    if (this.session.game.deal || !chores || isOver(this.status)) return null;
    const nameThem = () => {
      const { count = 0, candidates = [] } = this.status.optionalFact ?? {};
      this.healing = { cards: [], stayed: 2 * count > candidates.length };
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
      this.status.optionalFact &&
        !this.healing &&
        button("link", nameThem, "Name the healed cards (optional)"),
    );
  }

  /** The turns in a range, the latest first. @param {string} label @param {number} from @param {number} to */
  #log(label, from, to) {
    const first = Math.max(from, 0);
    const lines = this.turns.slice(first, to).map(({ sentence = "" }, at) => {
      const [move, ...effects] = sentence.replace(/ next \d/, "").split(" - ");
      return h("li", { key: first + at }, h("b", {}, rich(move)), " ", rich(effects.join(" - ")));
    });
    return lines.length > 0 && h("ol.log", { key: label, "aria-label": label }, lines.reverse());
  }

  #firstWords() {
    const { game, ruling } = this.session;
    // The form for joining a game has already shown what a field left alone would be.
    const warnings = (ruling?.warnings ?? []).filter((text) => !text.includes("not given"));
    const help = game.deal
      ? "Tap cards to see what they would do."
      : "Enter each move as it is made. The page keeps the score.";
    return [
      this.#isSettled && h("p.empty", {}, help),
      warnings.map((text) => h("p.help", {}, rich(capital(text)))),
    ];
  }

  #menu() {
    const { game } = this.session;
    const change = (/** @type {Partial<SavedGame>} */ fields) => {
      if (this.session.save((each) => Object.assign(each, fields))) this.session.refresh();
    };
    return [
      hintField(game.hints, (hints) => change({ hints })),
      titleField(game, (title) => change({ title })),
      h("div.menu", {}, gameActions(game)),
    ];
  }
}

/** @param {Api.GameStatus} status */
function defeat({ seat = 0, state, board }) {
  const who = capital(seatName(seat));
  if (state?.phase !== "PHASE_DISCARD") return `${who} had no move left.`;
  const hand = !seat && state.hand ? ` with ${state.hand.join(" ")}` : "";
  return `${who} could not pay ${board?.attack}${hand}.`;
}

customElements.define("game-screen", GameScreen);
