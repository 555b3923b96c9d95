/** A position in which moves are tried, and none is made. */

import { call, onRefusal } from "../core/api.js";
import { Selection } from "./selection.js";

export class Posed {
  /** Empty until the referee has answered. @type {Api.GameStatus} */
  status = {};
  /** Why the referee will not have the position. */
  problem = "";

  /** @param {Api.GameRecord} record @param {AbortSignal} signal @param {() => void} onChange */
  constructor(record, signal, onChange) {
    const knownTurns = record.turns?.length;
    const follow = (/** @type {Api.Move[]} */ trials) =>
      call("GameService/FollowGame", { record, trials, knownTurns }, signal);
    const take = (/** @type {Partial<Posed>} */ news) => {
      Object.assign(this, news);
      onChange();
    };
    this.signal = signal;
    this.onChange = onChange;
    this.names = record.names;
    this.selection = new Selection(
      async (move) => (await follow([move])).trials?.[0] ?? {},
      onChange,
    );
    follow([]).then(
      ({ status }) => take({ status }),
      onRefusal(({ located }) => take({ problem: located })),
    );
  }
}
