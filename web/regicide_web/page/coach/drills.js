/** Choosing the puzzles of a sitting, and trying one. */

import { call, onRefusal } from "../core/api.js";
import { playersOf } from "../game/library.js";
import { Posed } from "../game/posed.js";
import { drillProgress, keepProgress, today } from "./progress.js";
import { pooled } from "./studies.js";

/** @typedef {import("./studies.js").Study} Study */
/** @typedef {{title?: string, advice?: string}} Idea */
/** With the idea behind it, and the game if it is an own error.
 * @typedef {{puzzle: Api.Puzzle, idea?: Idea, game?: SavedGame}} Task */

/** @param {Study[]} studies @returns {Task[]} */
export function ownErrors(studies) {
  return studies.flatMap(
    ({ game, notes }) => notes?.errors?.map((puzzle) => ({ puzzle, game })) ?? [],
  );
}

/**
 * Today's puzzles, and how many of them are due.
 * @param {Study[]} studies
 * @param {AbortSignal} signal
 * @param {Api.Theme} [theme] Absent: fresh puzzles are on the habits' themes.
 */
export async function sittingFor(studies, signal, theme) {
  const own = ownErrors(studies).filter(
    ({ puzzle }) => puzzle.id && puzzle.theme === (theme ?? puzzle.theme),
  );
  const { habits = [] } = theme ? { habits: [{ theme }] } : await pooled(studies, signal);
  const request = {
    own: own.flatMap(({ puzzle }) => puzzle.id ?? []),
    progress: drillProgress(),
    today: today(),
    themes: habits.flatMap((habit) => habit.theme ?? []),
    players: [...new Set(studies.map(({ game }) => playersOf(game)))],
  };
  const {
    drills = [],
    due = 0,
    themes = [],
  } = await call("CoachService/PlanDrills", request, signal);
  const tasks = drills.flatMap(({ id, puzzle }) =>
    puzzle ? { puzzle } : (own.find((task) => task.puzzle.id === id) ?? []),
  );
  /** @param {Task} task @returns {Task} */
  const explained = (task) => ({
    ...task,
    idea: themes.find((each) => each.theme === task.puzzle.theme),
  });
  return { tasks: tasks.map(explained), due, explained };
}

export class Drill extends Posed {
  /** The latest try, without a move if the answer was asked for. Its verdict comes later.
   * @type {{move?: Api.Move, verdict?: Api.TryPuzzleResponse} | undefined} */
  attempt;
  tries = 0;

  /** @param {Task} task @param {AbortSignal} signal @param {() => void} onChange */
  constructor(task, signal, onChange) {
    super({ start: task.puzzle.state }, signal, onChange);
    this.task = task;
  }

  get isJudging() {
    return Boolean(this.attempt && !this.attempt.verdict);
  }

  get isSolved() {
    return Boolean(this.attempt?.verdict?.solved);
  }

  get isAnswered() {
    return this.isSolved || Boolean(this.attempt?.verdict && !this.attempt.move);
  }

  /** @param {Api.Move} [move] Absent: gives up. */
  try(move) {
    const { puzzle } = this.task;
    const progress = drillProgress().find(({ id }) => id === puzzle.id);
    const finish = (/** @type {Api.TryPuzzleResponse} */ verdict) => {
      if (puzzle.id) keepProgress([verdict.progress]);
      this.attempt = { move, verdict };
      this.onChange();
    };
    const fail = onRefusal(({ message }) => finish({ sentence: message }));
    this.attempt = { move };
    this.tries += 1;
    this.selection.clear();
    const request = { puzzle, move, progress, today: today() };
    call("CoachService/TryPuzzle", request, this.signal).then(finish, fail);
    this.onChange();
  }
}
