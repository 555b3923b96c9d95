/** The controls for putting a move together, in a game or in a second try. */

import { cardMoveKind, namesNextPlayer } from "../game/selection.js";
import { choice } from "./controls.js";
import { toggled } from "./picker.js";
import { capital, moveWords, rich, seatOptions } from "./words.js";

/** @typedef {{selection: import("../game/selection.js").Selection, status: Api.GameStatus, names?: string[]}} Turn */

/**
 * Cards to choose, their preview, and confirming.
 * @param {Turn} turn
 * @param {string} label
 * @param {string[]} cards
 * @param {(move: Api.Move) => void} make
 */
export function choosing(turn, label, cards, make) {
  const { selection, status } = turn;
  const { move, report } = selection;
  const kind = cardMoveKind(status.state);
  /** @param {string} card @param {boolean} wasChosen */
  const tap = (card, wasChosen) =>
    selection.set({ kind, cards: toggled(selection.cards, card, wasChosen) }, status.legalMoves);
  const confirm = () => selection.confirm(make);
  return {
    note: rich(capital(report?.refusal ?? report?.sentence ?? "")),
    refused: Boolean(report?.refusal ?? report?.forcesJester),
    offer: { label, cards, chosen: selection.cards, tap },
    extra: move && namesNextPlayer(move) && nextPlayerField(turn, move),
    primary: { label: moveWords(move ?? { kind }), run: move && !report?.refusal && confirm },
    clear: () => selection.set(),
  };
}

/** @param {Turn} turn @param {Api.Move} move */
function nextPlayerField({ selection, status, names }, move) {
  const players = status.board?.handSizes?.length ?? 1;
  const options = seatOptions(players, names).map(
    ([seat, name]) =>
      /** @type {const} */ ([(seat - (status.seat ?? 0) + players) % players, name]),
  );
  const choose = (/** @type {number} */ nextPlayer) =>
    selection.set({ ...move, nextPlayer }, status.legalMoves);
  return choice("Who goes next", options, move.nextPlayer ?? 0, choose);
}

/** The moves with no cards, which are selected and then confirmed like any other.
 * @param {Turn} turn @returns {Tool[]} */
export function moveTools({ selection, status }) {
  const { legalMoves = [], partnerOptions } = status;
  const kinds = legalMoves.map(({ move }) => move?.kind);
  if (partnerOptions?.mayYield) kinds.push("MOVE_KIND_YIELD");
  /** @param {Api.MoveKind} kind @param {Tool} tool */
  const offer = (kind, tool) => {
    const pressed = selection.move?.kind === kind;
    const run = () => selection.set(pressed ? undefined : { kind }, legalMoves);
    return kinds.includes(kind) ? [{ ...tool, run, pressed }] : [];
  };
  return [
    ...offer("MOVE_KIND_YIELD", { icon: "yield", label: "Yield", key: "y" }),
    ...offer("MOVE_KIND_FLIP_JESTER", { icon: "jester", label: "Jester", key: "f" }),
  ];
}
