/** A game in progress: its entries, their undoing, and the referee's ruling on the latest. */

import { onRefusal } from "../core/api.js";
import { toast } from "../core/overlays.js";
import { showAgain } from "../core/screen.js";
import { capital, rich } from "../parts/words.js";
import { isOver, isPassed, loadGame, playersOf, saveGame } from "./library.js";
import { ruleAfter, ruledGame, ruleOn } from "./referee.js";
import { Trail } from "./trail.js";

export class Session {
  /** The latest ruling. While `pending`, it is on an earlier position. @type {Ruling | undefined} */
  ruling;
  pending = false;
  /** The ruling has a person's move, and the bots' answers are still `pending`. */
  awaitsBots = false;
  /** Why the referee will not have the game as it is stored. */
  problem = "";
  #position = new AbortController();
  /** The trail's length when the referee last accepted the game. @type {number | undefined} */
  #accepted;
  /** The last game that was accepted, with its ruling. @type {Parameters<typeof ruleAfter>[3]} */
  #earlier;
  /** The seat of a dealt game whose view the ruling has. */
  #viewer = 0;
  /** The seat that has said that it holds the phone, until its turn ends. @type {number | undefined} */
  #holder;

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

  /** Several people share the phone, and nobody may see the ruling's hand. */
  get isCovered() {
    const isHeld = this.#holder === this.#viewer;
    return isPassed(this.game) && !isHeld && !isOver(this.ruling?.status);
  }

  /** Lifts the cover for whoever is to move. */
  handOver() {
    this.#holder = this.#seatToMove(this.ruling, this.#viewer);
    this.refresh();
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
    this.awaitsBots = false;
    this.problem = "";
    this.#rule(statesFrom).catch(onRefusal((refusal) => this.#reject(refusal)));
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

  /** Notes what a daily result has to own up to. @param {"hints" | "undo"} aid */
  admit(aid) {
    const { aids } = this.game;
    if (aids && !aids.includes(aid)) this.amend({ aids: [...aids, aid] });
  }

  /** @param {Api.Move} move @param {boolean} isHinted */
  move(move, isHinted) {
    this.enter(({ deal, record }) => {
      if (deal) {
        if (isHinted) deal.hinted = [...(deal.hinted ?? []), deal.moves.length];
        deal.own.push(deal.moves.push(move) - 1);
      } else record.turns = [...(record.turns ?? []), { move, hinted: isHinted || undefined }];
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
    if (!this.canUndo) return;
    this.#travel(() => this.trail.undo(takeBack));
    this.admit("undo");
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
    const asked = { trials: [move], viewer: this.#viewer, knownTurns: this.ruling?.turns?.length };
    return (await ruleOn(this.game, asked, this.signal)).trials?.[0] ?? {};
  }

  /** In the deal's own order. @param {Ruling | undefined} ruling @param {number} viewer */
  #seatToMove(ruling, viewer) {
    return (viewer + (ruling?.status?.seat ?? 0)) % playersOf(this.game);
  }

  /** A move that was just made is ruled on by itself first, so that it shows while bots think.
   * @param {number} [statesFrom] */
  async #rule(statesFrom) {
    const { game, signal } = this;
    const viewer = this.#holder ?? this.#viewer;
    if (viewer !== this.#viewer) this.#earlier = undefined;
    const earlier = this.#earlier;
    if (statesFrom !== undefined) {
      const people = [...Array(playersOf(game)).keys()];
      const ruling = await ruleAfter(game, { viewer, people }, signal, earlier);
      const isPersonNext = (game.deal?.people ?? [0]).includes(this.#seatToMove(ruling, viewer));
      if (isPersonNext || isOver(ruling.status)) return this.#accept(ruling, viewer);
      this.awaitsBots = true;
      this.#show(ruling, viewer);
    }
    this.#accept(await ruleAfter(game, { statesFrom, viewer }, signal, earlier), viewer);
  }

  /** @param {Ruling} ruling @param {number} viewer */
  #accept(ruling, viewer) {
    if (this.catchUp()) return;
    this.#accepted = this.trail.length;
    this.trail.game = ruledGame(this.game, ruling);
    this.#earlier = { game: this.game, ruling };
    if (loadGame(this.game.id)) saveGame(this.game);
    this.pending = this.awaitsBots = false;
    this.#show(ruling, viewer);
  }

  /** @param {Ruling} ruling @param {number} viewer */
  #show(ruling, viewer) {
    this.ruling = ruling;
    this.#viewer = viewer;
    if (ruling.status?.seat || isOver(ruling.status)) this.#holder = undefined;
    this.onChange();
  }

  /** Only an entry that breaks a rule is taken back: a solver that fails loses no move.
   * @param {import("../core/api.js").Refusal} refusal */
  #reject({ code, message, located }) {
    const accepted = this.#accepted ?? this.trail.length;
    if (accepted < this.trail.length && code === "invalid_argument") {
      toast(rich(`${capital(message)}.`));
      return this.#travel(() => this.trail.cutTo(accepted));
    }
    this.problem = located;
    this.pending = this.awaitsBots = false;
    this.onChange();
  }
}

/** Removes the last entry: a card that was named, or a move. @param {SavedGame} game */
function takeBack(game) {
  const { deal, record, entry } = game;
  const turn = record.turns?.at(-1);
  if (deal) {
    deal.moves.length = deal.own.pop() ?? 0;
    deal.hinted = deal.hinted?.filter((index) => index < deal.moves.length);
  } else if (record.lost) delete record.lost;
  else if (turn?.tavernSize !== undefined) delete turn.tavernSize;
  else if (turn?.revealed) delete turn.revealed;
  else if (turn?.drawn?.length) turn.drawn.pop();
  else if (turn?.healed?.length) delete turn.healed;
  else if (turn) record.turns?.pop();
  else game.opening = entry === "joined" ? "join-table" : "enemy";
}
