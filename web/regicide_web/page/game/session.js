/** A game in progress: its entries, their undoing, and the referee's ruling on the latest. */

import { call, onRefusal } from "../core/api.js";
import { toast } from "../core/overlays.js";
import { showAgain } from "../core/screen.js";
import { capital, rich } from "../parts/words.js";
import { dealOf, loadGame, saveGame, standingOf } from "./library.js";

export class Session {
  /** The latest ruling. While `pending`, it is on an earlier position. @type {Ruling | undefined} */
  ruling;
  pending = false;
  /** Why the referee will not have the game as it is stored. */
  problem = "";
  #position = new AbortController();
  /** The latest version of the game that the referee accepted. @type {SavedGame | undefined} */
  #accepted;

  /**
   * @param {SavedGame} game
   * @param {() => void} onChange Called when the position changes, and when its ruling comes.
   */
  constructor(game, onChange) {
    this.game = game;
    this.onChange = onChange;
  }

  /** Aborts when the position changes, so that no late answer shows for another. */
  get signal() {
    return this.#position.signal;
  }

  get canUndo() {
    const { deal, record, entry } = this.game;
    return Boolean(deal ? deal.own.length : record.turns?.length || record.lost || entry);
  }

  close() {
    this.#position.abort();
  }

  /** @param {number} [statesFrom] The first turn to be shown on the board. */
  refresh(statesFrom) {
    this.#position.abort();
    if (this.game.opening) return showAgain();
    this.#position = new AbortController();
    this.pending = true;
    this.problem = "";
    this.#ask({ statesFrom }).then(
      (ruling) => this.#accept(ruling),
      onRefusal(({ message }) => this.#reject(message)),
    );
    this.onChange();
  }

  /** Takes up what another tab entered. @returns {boolean} Whether there was anything. */
  catchUp() {
    const stored = loadGame(this.game.id);
    if (!stored || stored.revision === this.game.revision) return false;
    this.game = stored;
    this.#accepted = this.ruling = undefined;
    toast("This game went on in another tab, and is now up to date here.");
    this.refresh();
    return true;
  }

  /** Saves a change, unless another tab got there first. @param {(game: SavedGame) => void} change */
  save(change) {
    if (this.catchUp()) return false;
    const game = structuredClone(this.game);
    change(game);
    this.game = { ...game, revision: game.revision + 1, updated: Date.now() };
    saveGame(this.game);
    return true;
  }

  /** @param {Api.Move} move */
  move(move) {
    const saved = this.save(({ deal, record }) => {
      if (deal) deal.own.push(deal.moves.push(move) - 1);
      else record.turns = [...(record.turns ?? []), { move }];
    });
    if (saved) this.refresh(this.game.deal?.moves.length);
  }

  /** Gives the last turn a fact. @param {Api.Turn} fact */
  note(fact) {
    if (this.save(({ record }) => Object.assign(record.turns?.at(-1) ?? {}, fact))) this.refresh();
  }

  concede() {
    if (this.save(({ record }) => Object.assign(record, { lost: true }))) this.refresh();
  }

  undo() {
    if (!this.canUndo || !this.save(takeBack)) return;
    this.#accepted = undefined;
    this.refresh();
  }

  /** What a move would do, or why it cannot be made. @param {Api.Move} move */
  async trial(move) {
    return (await this.#ask({ trials: [move] })).trials?.[0] ?? {};
  }

  /** @param {{trials?: Api.Move[], statesFrom?: number}} extras @returns {Promise<Ruling>} */
  #ask(extras) {
    const { deal, record, partnerLevel } = this.game;
    if (!deal) return call("GameService/FollowGame", { record, ...extras }, this.signal);
    const { players, rules } = record.start ?? {};
    const table = { players, rules, partnerLevel: partnerLevel ?? undefined };
    const request = { deal: dealOf(deal), moves: deal.moves, ...table, ...extras };
    return call("GameService/PlayGame", request, this.signal);
  }

  /** @param {Ruling} ruling */
  #accept(ruling) {
    if (this.catchUp()) return;
    const { deal, record } = this.game;
    this.game = this.#accepted = {
      ...this.game,
      record: ruling.record ?? record,
      deal: deal && { ...deal, moves: ruling.moves ?? [] },
      standing: standingOf(ruling.status ?? {}),
    };
    if (loadGame(this.game.id)) saveGame(this.game);
    this.ruling = ruling;
    this.pending = false;
    this.onChange();
  }

  /** @param {string} reason */
  #reject(reason) {
    const accepted = this.#accepted;
    this.#accepted = undefined;
    if (accepted) {
      toast(rich(`${capital(reason)}.`));
      const { record, deal } = accepted;
      if (this.save((game) => Object.assign(game, { record, deal }))) this.refresh();
      return;
    }
    this.problem = reason;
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
  else if (turn?.revealed) delete turn.revealed;
  else if (turn?.drawn?.length) turn.drawn.pop();
  else if (turn?.healed?.length) delete turn.healed;
  else if (turn) record.turns?.pop();
  else game.opening = entry === "joined" ? "join-table" : "enemy";
}
