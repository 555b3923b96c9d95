/** Puzzles on the board, one after another: a sitting of drills, one own error, or a maxim's position. */

import { onRefusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { announce } from "../core/overlays.js";
import { go, Screen, showAgain } from "../core/screen.js";
import { titleOf } from "../game/library.js";
import { practiceFrom } from "../game/practice.js";
import { sameMove } from "../game/selection.js";
import { enemyPanel } from "../parts/board.js";
import { button, callout, topBar } from "../parts/controls.js";
import { dock, frozen, onDockKey } from "../parts/dock.js";
import { begin } from "../parts/menu.js";
import { choosing, moveTools } from "../parts/moves.js";
import { shownHand } from "../parts/picker.js";
import { capital, moveText, rich, spoken, tableName } from "../parts/words.js";
import { Drill, ownErrors, sittingFor } from "./drills.js";
import { maximTask } from "./guide-screen.js";
import { studiesOf } from "./studies.js";

/** @typedef {import("./drills.js").Task} Task */

export class DrillScreen extends Screen {
  /** Absent until they are chosen. @type {Task[] | undefined} */
  #tasks;
  /** Those that have been asked. The last is on the board. @type {Drill[]} */
  #drills = [];
  #isFinished = false;
  #showsIdea = false;
  #problem = "";
  #query;
  #home;

  /** @param {URLSearchParams} query */
  constructor(query) {
    super();
    const who = query.get("who");
    this.#query = query;
    this.#home = query.has("maxim")
      ? { backTo: `#/guide?maxim=${Number(query.get("maxim"))}`, backLabel: "Back to the guide" }
      : {
          backTo: `#/coach${who ? `?${new URLSearchParams({ who })}` : ""}`,
          backLabel: "Back to the coach",
        };
  }

  get #drill() {
    return this.#isFinished ? undefined : this.#drills.at(-1);
  }

  get #isSitting() {
    return !this.#query.has("maxim") && !this.#query.has("game");
  }

  /** @override */
  start() {
    const take = (/** @type {Task[]} */ tasks) => {
      this.#tasks = tasks;
      this.#next();
    };
    const fail = onRefusal(({ located }) => {
      this.#problem = located;
      take([]);
    });
    this.#choose().then(take, fail);
  }

  async #choose() {
    const { who = "", maxim, theme, game: id, move } = Object.fromEntries(this.#query);
    if (maxim) return maximTask(Number(maxim), this.signal);
    const studies = await studiesOf(who);
    const { tasks, explained } = await sittingFor(
      studies,
      this.signal,
      /** @type {Api.Theme} */ (theme),
    );
    if (!id) return tasks;
    const isAsked = (/** @type {Task} */ { game, puzzle: { turn = 0 } }) =>
      game?.id === id && turn + 1 === Number(move);
    return ownErrors(studies).filter(isAsked).map(explained);
  }

  #next() {
    const task = this.#tasks?.[this.#drills.length];
    this.#isFinished = !task;
    this.#showsIdea = this.#query.has("maxim");
    if (task) this.#drills.push(new Drill(task, this.signal, () => this.#refresh()));
    this.#refresh();
  }

  #refresh() {
    const { selection, attempt } = this.#drill ?? {};
    const { refusal, sentence } = selection?.report ?? {};
    this.update();
    announce(spoken(refusal ?? sentence ?? attempt?.verdict?.sentence));
  }

  /** @override @param {string} key */
  onKey(key) {
    return Boolean(this.#drill && onDockKey(this.#plan(this.#drill), key));
  }

  /** @override */
  view() {
    const drill = this.#drill;
    const title = this.#isSitting ? "Drills" : "Puzzle";
    const isWaiting = drill && (drill.isJudging || !(drill.status.board || drill.problem));
    this.classList.toggle("board", Boolean(drill));
    this.setBusy(!this.#tasks || Boolean(isWaiting), false);
    if (!drill) return [topBar(title, null, this.#home), this.#ending()];
    const { status, selection, problem } = drill;
    return [
      topBar(title, null, { ...this.#home, facts: this.#facts(drill.task) }),
      enemyPanel(status, selection.report?.effects),
      h(
        "div.feed",
        { tabindex: 0, role: "region", "aria-label": "Verdict" },
        problem ? callout(rich(`${capital(problem)}.`)) : verdictPanel(drill),
        (this.#showsIdea || drill.isAnswered) && ideaPanel(drill.task),
        waysOn(drill),
      ),
      dock(this.#plan(drill)),
    ];
  }

  /** @param {Task} task */
  #facts({ game, puzzle }) {
    const place = this.#isSitting && `${this.#drills.length} of ${this.#tasks?.length}`;
    const source = game ? `From ${titleOf(game)}` : tableName(puzzle.state?.players ?? 1);
    return [place, source].filter(Boolean).join(" · ");
  }

  #ending() {
    if (!this.#tasks) return h("p.empty", {}, "Choosing puzzles…");
    const { length } = this.#drills;
    const { length: clean } = this.#drills.filter(({ isSolved, tries }) => isSolved && tries === 1);
    const none = this.#problem
      ? `${capital(this.#problem)}.`
      : "Play a game, or come back tomorrow.";
    return h(
      "div.blank",
      {},
      h("h2", {}, length ? `${clean} of ${length} at the first try` : "No puzzle here"),
      h(
        "p",
        {},
        length ? "Those that you missed come back soon, and the others later and later." : none,
      ),
      length > 0 && button("plain", showAgain, "More puzzles"),
      h("a.primary", { href: this.#home.backTo }, this.#home.backLabel),
    );
  }

  /** @param {Drill} drill @returns {DockPlan} */
  #plan(drill) {
    const { state, board } = drill.status;
    const onward = this.#isSitting
      ? { label: "Next puzzle", run: () => this.#next() }
      : { label: this.#home.backLabel, run: () => go(this.#home.backTo) };
    if (drill.isAnswered || drill.problem) {
      const move = drill.attempt?.move ?? drill.task.puzzle.answers?.[0];
      const prompt = drill.isSolved ? "Solved" : "The answer";
      return { prompt, offer: shownHand(state, move?.cards), tools: [], primary: onward };
    }
    const showIdea = () => {
      this.#showsIdea = true;
      this.update();
    };
    const plan = {
      ...choosing(drill, "Your hand", state?.hand ?? [], (move) => drill.try(move)),
      prompt:
        state?.phase === "PHASE_DISCARD"
          ? `Find the best way to pay ${board?.attack}`
          : "Find the best move",
      tools: [
        { icon: "hint", label: "Hint", key: "h", run: !this.#showsIdea && showIdea },
        { icon: "skip", label: "Answer", key: "a", run: () => drill.try() },
        ...moveTools(drill),
      ],
    };
    return drill.isJudging ? frozen(plan) : plan;
  }
}

/** @param {Drill} drill */
function verdictPanel({ attempt, isSolved, isAnswered, task: { puzzle } }) {
  if (!attempt)
    return h("p.help", {}, "One idea decides this move. Tap cards to see what they would do.");
  const { move, verdict } = attempt;
  if (!verdict) return h("div.panel.thinking", {}, "Thinking…");
  const shown = move ?? puzzle.answers?.[0] ?? {};
  const others = puzzle.answers
    ?.filter((each) => !sameMove(each, shown))
    .map((each) => moveText(each));
  const word = isSolved ? "Right" : isAnswered ? "The answer" : "Not quite";
  return h(
    "section.panel.verdict",
    {},
    h("h2", { class: [isSolved && "gain"] }, rich(`${word}: ${moveText(shown)}`)),
    h("p", {}, rich(capital(verdict.sentence ?? ""))),
    isAnswered &&
      Boolean(others?.length) &&
      h("p.help", {}, rich(`As good: ${others?.join("; ")}.`)),
  );
}

/** @param {Task} task */
function ideaPanel({ idea }) {
  return (
    idea && h("section.panel.finding", {}, h("h3", {}, idea.title), h("p", {}, rich(idea.advice)))
  );
}

/** @param {Drill} drill */
function waysOn({ isAnswered, task: { puzzle, game, idea } }) {
  const playOn = () => begin(practiceFrom(puzzle.state ?? {}, idea?.title ?? "Puzzle"));
  const inGame = game && `#/review/${game.id}?move=${(puzzle.turn ?? 0) + 1}`;
  return (
    isAnswered &&
    h(
      "div.buttons",
      {},
      button("plain", playOn, "Play on from here"),
      inGame && h("a.plain", { href: inGame }, "See the game"),
    )
  );
}

customElements.define("drill-screen", DrillScreen);
