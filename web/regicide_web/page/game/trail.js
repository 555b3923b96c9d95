/** Saving a game's entries, and taking them back and forth. Each tab remembers its own. */

import { changedElsewhere } from "./copies.js";
import { saveGame } from "./library.js";

/** What entries change. @typedef {Pick<SavedGame, "record" | "deal" | "opening" | "guessed">} Course */

/** By game, so that they outlast a change of screen. @type {Map<string, Trail>} */
const trails = new Map();

/** @param {Course} game @returns {Course} */
function courseOf({ record, deal, opening, guessed }) {
  return { record, deal, opening, guessed };
}

export class Trail {
  /** @type {Course[]} */
  #past = [];
  /** Absent until something is undone, and again after a new entry. @type {Course[] | undefined} */
  #future;

  /** @param {SavedGame} game */
  constructor(game) {
    this.game = game;
  }

  /** @param {SavedGame} game As it is stored. */
  static of(game) {
    const known = trails.get(game.id);
    const trail = known?.game.updated === game.updated ? known : new Trail(game);
    trail.game = game;
    trails.set(game.id, trail);
    return trail;
  }

  /** How many entries can be undone from memory. */
  get length() {
    return this.#past.length;
  }

  get isRewound() {
    return this.#future !== undefined;
  }

  get canRedo() {
    return Boolean(this.#future?.length);
  }

  /** Takes up what another tab stored. @returns {boolean} Whether there was anything. */
  catchUp() {
    const stored = changedElsewhere(this.game);
    if (!stored) return false;
    if (stored.updated !== this.game.updated) [this.#past, this.#future] = [[], undefined];
    this.game = stored;
    return true;
  }

  /** Saves what is no entry, such as a title. @param {Partial<SavedGame>} fields */
  amend(fields) {
    this.game = { ...this.game, ...fields, revision: this.game.revision + 1 };
    saveGame(this.game);
  }

  /** @param {(game: SavedGame) => void} change Is given a copy. */
  enter(change) {
    this.#past.push(courseOf(this.game));
    this.#future = undefined;
    this.#move(this.#changed(change));
  }

  /** @param {(game: SavedGame) => void} takeBack For an entry from before this tab's memory. */
  undo(takeBack) {
    this.#future = [...(this.#future ?? []), courseOf(this.game)];
    this.#move(this.#past.pop() ?? this.#changed(takeBack));
  }

  redo() {
    const course = this.#future?.pop();
    if (!course) return;
    this.#past.push(courseOf(this.game));
    this.#move(course);
  }

  /** Forgets the entries that came after the first so many. @param {number} length */
  cutTo(length) {
    const [course] = this.#past.splice(length);
    if (course) this.#move(course);
  }

  /** @param {(game: SavedGame) => void} change */
  #changed(change) {
    const copy = structuredClone(this.game);
    change(copy);
    return courseOf(copy);
  }

  /** @param {Course} course */
  #move(course) {
    this.amend({ ...course, updated: Date.now() });
  }
}
