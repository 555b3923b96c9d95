/** A game in progress: its entries, their undoing, and the referee's ruling on the latest. */

import { call, onRefusal } from "../core/api.js";
import { toast } from "../core/overlays.js";
import { showAgain } from "../core/screen.js";
import { capital, rich } from "../parts/words.js";
import { dealOf, loadGame, saveGame, standingOf } from "./library.js";
import { Trail } from "./trail.js";

export class Session {
  /** The latest ruling. While `pending`, it is on an earlier position. @type {Ruling | undefined} */
  ruling;
  pending = false;
  /** Why the referee will not have the game as it is stored. */
  problem = "";
  #position = new AbortController();
  /** The trail's length when the referee last accepted the game. @type {number | undefined} */
  #accepted;

  /**
   * @param {SavedGame} game
   * @param {() => void} onChange Called when the position changes, and when its ruling comes.
   */
  constructor(game, onChange) {
    this.trail = Trail.of(game);
    this.onChange = onChange;
  }

  get game() {
    return this.trail.game;
  }

  /** Aborts when the position changes, so that no late answer shows for another. */
  get signal() {
    return this.#position.signal;
  }

  get canUndo() {
    const { deal, record, entry } = this.game;
    if (deal) return deal.own.length > 0;
    return Boolean(this.trail.length || record.turns?.length || record.lost || entry);
  }

  close() {
    this.#position.abort();
  }

  /** @param {number} [statesFrom] The first turn to be shown on the board. */
  refresh(statesFrom) {
    this.#position.abort();
    if (this.game.opening || this.game.deleted) return showAgain();
    this.#position = new AbortController();
    this.pending = true;
    this.problem = "";
    this.#ask({ statesFrom }).then(
      (ruling) => this.#accept(ruling),
      onRefusal((refusal) => this.#reject(refusal)),
    );
    this.onChange();
  }

  /** Takes up what another tab entered. @returns {boolean} Whether there was anything. */
  catchUp() {
    if (!this.trail.catchUp()) return false;
    this.#accepted = this.ruling = undefined;
    toast("This game changed in another tab, and is now up to date here.");
    this.refresh();
    return true;
  }

  /** Saves a change, unless another tab got there first. @param {(game: SavedGame) => void} change */
  enter(change) {
    if (this.catchUp()) return;
    this.trail.enter(change);
    this.refresh(this.game.deal?.moves.length);
  }

  /** @param {Partial<SavedGame>} fields */
  amend(fields) {
    this.catchUp();
    this.trail.amend(fields);
  }

  /** @param {Api.Move} move */
  move(move) {
    this.enter(({ deal, record }) => {
      if (deal) deal.own.push(deal.moves.push(move) - 1);
      else record.turns = [...(record.turns ?? []), { move }];
    });
  }

  /** Gives the last turn a fact. @param {Api.Turn} fact */
  note(fact) {
    this.enter(({ record }) => Object.assign(record.turns?.at(-1) ?? {}, fact));
  }

  /** @param {number} size The tavern's, as it was counted just now. */
  count(size) {
    if (this.game.record.turns?.length) return this.note({ tavernSize: size });
    this.enter(({ record: { start = {} } }) => Object.assign(start, { tavern: [{ size }] }));
  }

  concede() {
    this.enter(({ record }) => Object.assign(record, { lost: true }));
  }

  undo() {
    if (this.canUndo) this.#travel(() => this.trail.undo(takeBack));
  }

  redo() {
    this.#travel(() => this.trail.redo());
  }

  /** @param {() => void} step */
  #travel(step) {
    if (this.catchUp()) return;
    step();
    this.#accepted = undefined;
    this.refresh();
  }

  /** What a move would do, or why it cannot be made. @param {Api.Move} move */
  async trial(move) {
    return (await this.#ask({ trials: [move] })).trials?.[0] ?? {};
  }

  /** @param {{trials?: Api.Move[], statesFrom?: number}} extras @returns {Promise<Ruling>} */
  #ask(extras) {
    const { deal, record, partnerLevel, guessed } = this.game;
    const followed = { record, defeatedIsGuess: guessed, ...extras };
    if (!deal) return call("GameService/FollowGame", followed, this.signal);
    const { players, rules } = record.start ?? {};
    const table = { players, rules, partnerLevel: partnerLevel ?? undefined };
    const request = { deal: dealOf(deal), moves: deal.moves, ...table, ...extras };
    return call("GameService/PlayGame", request, this.signal);
  }

  /** @param {Ruling} ruling */
  #accept(ruling) {
    if (this.catchUp()) return;
    const { deal, record } = this.game;
    const { defeated = record.start?.defeated } = ruling;
    this.#accepted = this.trail.length;
    this.trail.game = {
      ...this.game,
      record: ruling.record ?? { ...record, start: { ...record.start, defeated } },
      deal: deal && { ...deal, moves: ruling.moves ?? [] },
      standing: standingOf(ruling.status ?? {}),
    };
    if (loadGame(this.game.id)) saveGame(this.game);
    this.ruling = ruling;
    this.pending = false;
    this.onChange();
  }

  /** @param {import("../core/api.js").Refusal} refusal */
  #reject({ message, located }) {
    const accepted = this.#accepted ?? this.trail.length;
    if (accepted < this.trail.length) {
      toast(rich(`${capital(message)}.`));
      return this.#travel(() => this.trail.cutTo(accepted));
    }
    this.problem = located;
    this.pending = false;
    this.onChange();
  }
}

/** Removes the last entry: a card that was named, or a move. @param {SavedGame} game */
function takeBack(game) {
  const { deal, record, entry } = game;
  const turn = record.turns?.at(-1);
  if (deal) deal.moves.length = deal.own.pop() ?? 0;
  else if (record.lost) delete record.lost;
  else if (turn?.tavernSize !== undefined) delete turn.tavernSize;
  else if (turn?.revealed) delete turn.revealed;
  else if (turn?.drawn?.length) turn.drawn.pop();
  else if (turn?.healed?.length) delete turn.healed;
  else if (turn) record.turns?.pop();
  else game.opening = entry === "joined" ? "join-table" : "enemy";
}
