/** What the solver finds in a game: its boards, a verdict on each choice, and the deal's analysis. */

import { onRefusal, stream } from "../core/api.js";
import { searchFor, settings } from "../core/settings.js";
import { amendGame, dealOf, isOver, playersOf } from "./library.js";
import { ruleOn } from "./referee.js";

/** @type {(Api.Grade | undefined)[]} */
const ERRORS = ["GRADE_INACCURACY", "GRADE_MISTAKE", "GRADE_BLUNDER"];
const ANALYSIS_MILLIS = 3000;

/** The last whole review, so that coming back to it costs nothing.
 * @type {{question: string, findings: Api.ReviewGameResponse[]} | undefined} */
let latest;

/** @param {Api.Decision} [decision] */
export function isError(decision) {
  return ERRORS.includes(decision?.grade);
}

/** For the levels that the user has set. @param {SavedGame} game */
export function judgingOf(game) {
  const search = searchFor(game);
  return { ...search, levels: { ...search.levels, own: settings().ownLevel ?? undefined } };
}

export class Review {
  /** The game from each seat that a person played, by seat. @type {Ruling[]} */
  views = [];
  /** @type {Api.Decision[]} */
  decisions = [];
  /** @type {Api.ReviewSummary | undefined} */
  summary;
  /** @type {Api.Analysis | undefined} */
  analysis;
  problem = "";

  /** @param {SavedGame} game @param {AbortSignal} signal @param {() => void} onChange */
  constructor(game, signal, onChange) {
    this.game = game;
    this.signal = signal;
    this.onChange = onChange;
  }

  get ruling() {
    return this.views[0];
  }

  /** More than one seat is judged. */
  get isTable() {
    return this.views.length > 1;
  }

  /** From the seat that made this turn, if that is judged. @param {number} index */
  viewAt(index) {
    return this.views[this.turns[index]?.turn?.seat ?? 0] ?? this.ruling ?? {};
  }

  get turns() {
    return this.ruling?.turns ?? [];
  }

  /** The share of the choices that are judged. */
  get progress() {
    const left = this.decisions.at(-1)?.decisionsLeft ?? 0;
    return this.summary ? 1 : this.decisions.length / (this.decisions.length + left || 1);
  }

  /** Not before the end, since it tells of hidden cards. */
  get hasAnalysis() {
    const { deal, standing } = this.game;
    return Boolean(deal && !deal.start) && playersOf(this.game) === 1 && isOver(standing);
  }

  /** @param {number} index Into the turns. */
  decisionAt(index) {
    return this.decisions.find(({ turn = 0 }) => turn === index);
  }

  load() {
    this.#load().catch(
      onRefusal(({ located }) => {
        this.problem = located;
        this.onChange();
      }),
    );
  }

  async #load() {
    const { game, signal } = this;
    const { record, deal, aids, standing } = game;
    if (aids && !isOver(standing))
      amendGame(game.id, { aids: [...new Set([...aids, /** @type {const} */ ("hints")])] });
    const views = [];
    for (const viewer of deal?.people ?? [0])
      views[viewer] = { record, ...(await ruleOn(game, { viewer, statesFrom: 0 }, signal)) };
    this.views = views;
    this.onChange();
    await this.#judge();
    if (!deal || !this.hasAnalysis) return;
    const request = {
      deal: dealOf(deal),
      rules: record.start?.rules,
      timeLimitMillis: ANALYSIS_MILLIS,
    };
    await stream("SolverService/AnalyzeDeal", request, signal, (responses) => {
      this.analysis = responses.at(-1)?.analysis;
      if (this.analysis) this.onChange();
    });
  }

  async #judge() {
    const [record, ...otherRecords] = this.views.flatMap((view) => view.record ?? []);
    const search = searchFor(this.game);
    // At most levels a medal's chance is next to nothing, so it is graded against the hints.
    const isForWin = [undefined, "OBJECTIVE_WIN"].includes(search.objective);
    const request = {
      record,
      otherRecords,
      ...(isForWin ? judgingOf(this.game) : search),
      countMedals: true,
      seed: "1", // So that a game gets the same grades each time.
    };
    const question = JSON.stringify(request);
    const take = (/** @type {Api.ReviewGameResponse[]} */ findings) => {
      this.decisions = findings.flatMap(({ decision }) => decision ?? []);
      this.summary = findings.at(-1)?.summary;
      if (this.summary && !this.summary.cutShort) latest = { question, findings };
      this.onChange();
    };
    if (latest?.question === question) take(latest.findings);
    else await stream("SolverService/ReviewGame", request, this.signal, take);
  }
}
