/** A game's review: its summary, and each move on the board. */

import { h } from "../core/dom.js";
import { announce } from "../core/overlays.js";
import { Screen, showAgain } from "../core/screen.js";
import { isOver, loadGame } from "../game/library.js";
import { practiceAt } from "../game/practice.js";
import { Puzzle } from "../game/puzzle.js";
import { isError, Review } from "../game/review.js";
import { enemyPanel, sceneAfter } from "../parts/board.js";
import { chart } from "../parts/chart.js";
import { button, progress, roundButton, topBar } from "../parts/controls.js";
import { dock, onDockKey } from "../parts/dock.js";
import { begin } from "../parts/menu.js";
import { choosing, moveTools } from "../parts/moves.js";
import { shownHand } from "../parts/picker.js";
import { shareGame } from "../parts/sharing.js";
import { gradeName, luckNote, verdict, verdictHeading } from "../parts/verdict.js";
import { moveText, rich, seatName, spoken, turnWords } from "../parts/words.js";
import { summaryPage } from "./review-summary.js";

/** @type {Record<import("../game/puzzle.js").Verdict, string>} */
const REPLIES = {
  best: "is the best move. Well found!",
  equal: "is as good as the best move. Well found!",
  better: "is an improvement, but there is a better move still.",
  worse: "is no better.",
  same: "is what you played.",
};

export class ReviewScreen extends Screen {
  /** The turn that the board is before. Absent on the summary. @type {number | undefined} */
  #at;
  /** @type {Puzzle | undefined} */
  #puzzle;
  /** The errors whose answers have been seen. @type {Set<number>} */
  #answered = new Set();
  /** A game that is played without hints is not given away before its end, unless the user insists. */
  #isWithheld;

  /** @param {SavedGame} game @param {URLSearchParams} query */
  constructor(game, query) {
    super();
    const move = Math.floor(Number(query.get("move")));
    this.#at = move > 0 ? move - 1 : undefined;
    this.#isWithheld = game.hints === "off" && !isOver(game.standing);
    this.review = new Review(game, this.signal, () => this.#refresh());
  }

  /** @override */
  start() {
    if (!this.#isWithheld) this.review.load();
  }

  /** @override */
  onStorage() {
    const { id, record } = this.review.game;
    const stored = loadGame(id);
    if (stored?.deleted || JSON.stringify(stored?.record) !== JSON.stringify(record)) showAgain();
  }

  /** @override @param {string} key */
  onKey(key) {
    const at = this.#at;
    if (this.#isWithheld) return false;
    if (key === "arrowright" || (key === "enter" && at === undefined)) this.#seek((at ?? -1) + 1);
    else if (at !== undefined) return onDockKey(this.#plan(at), key);
    else if (key === "m") this.#seek(this.#errorAfter(-1));
    else return false;
    return true;
  }

  /** @param {number} [turn] Absent for the summary. */
  #seek(turn) {
    const { game, turns } = this.review;
    const changesView = (turn === undefined) !== (this.#at === undefined);
    this.#at = turn === undefined ? turn : Math.max(0, Math.min(turn, turns.length));
    const query = this.#at === undefined ? "" : `?move=${this.#at + 1}`;
    replaceAddress(`#/review/${game.id}${query}`);
    this.#refresh();
    this.querySelector(".feed")?.scrollTo(0, 0);
    if (changesView) this.takeFocus(".prompt");
  }

  /** @param {number} turn */
  #errorAfter(turn) {
    const error = this.review.decisions.find((each) => isError(each) && (each.turn ?? 0) > turn);
    return error && (error.turn ?? 0);
  }

  #refresh() {
    const { review } = this;
    if (this.#at && review.ruling) this.#at = Math.min(this.#at, review.turns.length);
    const at = this.#at ?? -1;
    const decision = review.decisionAt(at);
    if (this.#puzzle?.isSolved) this.#answered.add(this.#puzzle.decision.turn ?? 0);
    if (this.#puzzle && (this.#puzzle.decision.turn ?? 0) !== at) this.#puzzle = undefined;
    if (decision && isError(decision) && !this.#answered.has(at)) {
      this.#puzzle ??= new Puzzle(review, decision, this.signal, () => this.#refresh());
    }
    this.update();
    if (this.#at !== undefined) announce(spoken(this.#description(this.#at)));
  }

  /** The puzzle, while its answer is hidden. */
  get #open() {
    return this.#answered.has(this.#at ?? -1) ? undefined : this.#puzzle;
  }

  /** @param {number} at */
  #description(at) {
    const report = this.#open?.selection.report;
    const grade = this.review.decisionAt(at)?.grade;
    const told = [
      this.review.viewAt(at).turns?.[at]?.sentence,
      grade && gradeName(grade),
      this.#plan(at).prompt,
    ];
    return report?.refusal ?? report?.sentence ?? this.#reply() ?? told.filter(Boolean).join(". ");
  }

  #reply() {
    const { move, verdict, drawback = "", refusal } = this.#puzzle?.attempt ?? {};
    if (!move) return undefined;
    return (
      refusal ??
      (verdict
        ? `${moveText(move, this.#puzzle?.names)} ${REPLIES[verdict]} ${drawback}`
        : "Thinking…")
    );
  }

  /** @override */
  view() {
    const { review } = this;
    if (this.#isWithheld) return this.#warning();
    const at = review.problem && !review.ruling ? undefined : this.#at;
    this.classList.toggle("board", at !== undefined);
    this.classList.toggle("setup", at === undefined);
    this.setBusy(!review.ruling && !review.problem);
    return at === undefined ? this.#summary() : this.#board(at);
  }

  #warning() {
    const backTo = `#/game/${this.review.game.id}`;
    const insist = () => {
      this.#isWithheld = false;
      this.start();
      this.update();
    };
    return [
      topBar("Review", null, { backTo }),
      h(
        "div.blank",
        {},
        h("h2", {}, "This game is not over"),
        h("p", {}, "Its hints are off, and a review would show your chances and the best moves."),
        h("a.primary", { href: backTo }, "Play on"),
        button("link", insist, "Review it anyway"),
      ),
    ];
  }

  #summary() {
    const { review } = this;
    const first = this.#errorAfter(-1);
    const from = (/** @type {number} */ turn) =>
      review.turns.length > 0 && (() => this.#seek(turn));
    const page = h(
      "div.page",
      {},
      summaryPage(review, (turn) => this.#seek(turn)),
    );
    return [
      topBar("Review", null, { backTo: `#/game/${review.game.id}` }),
      h("div.scroll", { tabindex: 0, role: "region", "aria-label": "Summary" }, page),
      h(
        "div.foot",
        {},
        button(first === undefined ? "primary" : "plain", from(0), "Step through"),
        first !== undefined && button("primary", from(first), "Retry mistakes"),
      ),
    ];
  }

  /** @param {number} at */
  #board(at) {
    const { review } = this;
    const { turns, ruling, summary } = review;
    const view = review.viewAt(at);
    const turn = view.turns?.[at];
    const scene = turn
      ? { board: turn.board, state: turn.state, seat: turn.turn?.seat }
      : sceneAfter(ruling?.status ?? {}, turns.at(-1));
    const preview = this.#open ? this.#open.selection.report?.effects : turn?.effects;
    const toSummary = roundButton("review", "Summary", () => this.#seek());
    return [
      topBar("Review", toSummary, { backTo: `#/game/${review.game.id}` }),
      enemyPanel({ ...scene, names: view.record?.names }, preview),
      h(
        "div.feed",
        { tabindex: 0, role: "region", "aria-label": "Verdict" },
        this.#verdict(at),
        chart(review, at, (to) => this.#seek(to)),
        !this.#open && luckNote(summary?.swings?.find(({ turn = 0 }) => turn === at)),
        !summary && !review.problem && progress("Reviewing", review.progress),
        ruling && this.#waysOn(at),
      ),
      dock(this.#plan(at)),
    ];
  }

  /** @param {number} at */
  #waysOn(at) {
    const { game, turns, ruling } = this.review;
    const next = isOver(ruling?.status)
      ? []
      : [{ turn: ruling?.status, state: ruling?.status?.state }];
    const practice = at < turns.length + next.length && practiceAt(game, [...turns, ...next], at);
    return h(
      "div.buttons",
      {},
      practice && button("plain", () => begin(practice), "Play on from here"),
      button("plain", () => shareGame(game, at), "Share this move"),
    );
  }

  /** @param {number} at */
  #verdict(at) {
    const decision = this.review.decisionAt(at);
    const reply = this.#reply();
    if (!decision) return null;
    const { names } = this.review.viewAt(at).record ?? {};
    if (!this.#open)
      return [this.#puzzle?.isSolved && h("p.praise", {}, rich(reply)), verdict(decision, names)];
    const challenge = `${this.review.isTable ? seatName(0, names) : "You"} chose to ${moveText(decision.played ?? {}, names).replace(/^./, (first) => first.toLowerCase())}. There was a better move: can you find it?`;
    return h(
      "section.panel.verdict",
      {},
      verdictHeading(decision),
      h("p", {}, rich(reply ?? challenge)),
    );
  }

  /** @param {number} at @returns {DockPlan} */
  #plan(at) {
    const { turns, ruling } = this.review;
    const back = {
      icon: "back",
      label: "Back",
      key: "arrowleft",
      run: at > 0 && (() => this.#seek(at - 1)),
    };
    const view = this.review.viewAt(at);
    const { turn, state, sentence } = view.turns?.[at] ?? {};
    const { cause, state: lastState } = ruling?.status ?? {};
    const next = this.#errorAfter(at);
    const chosen = turn?.seat ? [] : (turn?.move?.cards ?? []);
    const onward = { label: "Next move", run: () => this.#seek(at + 1) };
    const isWon = ruling?.status?.outcome === "GAME_OUTCOME_WON";
    if (this.#open) return this.#puzzlePlan(at, this.#open, back, onward);
    return {
      prompt: turn
        ? `Move ${at + 1} of ${turns.length}`
        : (ruling?.status?.result ?? "The game so far"),
      note: sentence ? turnWords(sentence, view.record?.names?.[turn?.seat ?? 0]) : rich(cause),
      offer: turn || !isWon ? shownHand(state ?? lastState, chosen) : undefined,
      tools: [
        back,
        {
          icon: "skip",
          label: "Mistake",
          key: "m",
          run: next !== undefined && (() => this.#seek(next)),
        },
      ],
      primary: turn ? onward : { label: "Summary", run: () => this.#seek() },
      clear: () => this.#seek(),
    };
  }

  /** @param {number} at @param {Puzzle} puzzle @param {Tool} back
   * @param {DockPlan["primary"]} onward @returns {DockPlan} */
  #puzzlePlan(at, puzzle, back, onward) {
    const { selection, decision } = puzzle;
    const { state, board } = this.review.viewAt(at).turns?.[at] ?? {};
    const turn = { ...puzzle, status: { state, board, ...puzzle.status } };
    const reveal = () => {
      this.#answered.add(at);
      this.#refresh();
    };
    const plan = choosing(turn, "Your hand", decision.state?.hand ?? [], (move) =>
      puzzle.try(move),
    );
    return {
      ...plan,
      prompt:
        state?.phase === "PHASE_DISCARD"
          ? `Find a better way to pay ${board?.attack}`
          : "Find a better move",
      tools: [back, { icon: "hint", label: "Answer", key: "h", run: reveal }, ...moveTools(turn)],
      primary: selection.move ? plan.primary : onward,
    };
  }
}

/** Safari throws once an address has changed too often, as it may under a finger on the chart.
 * @param {string} address */
function replaceAddress(address) {
  try {
    history.replaceState(null, "", address);
  } catch {}
}

customElements.define("review-screen", ReviewScreen);
