/** The sheets of a game under way: its menu, its piles, and ending it. */

import { h } from "../core/dom.js";
import { askFirst } from "../core/overlays.js";
import { isOver, named, playersOf } from "../game/library.js";
import { pileList } from "../parts/board.js";
import { menuItem } from "../parts/controls.js";
import { hintField, nameFields } from "../parts/fields.js";
import { openCorrections, openRecount } from "../parts/mending.js";
import { gameActions, tableFacts, titleField } from "../parts/menu.js";
import { seatOptions } from "../parts/words.js";

/** @typedef {import("./game.js").GameScreen} GameScreen */

/** @param {GameScreen} screen @param {string} question */
export function askToEnd({ session }, question) {
  const detail = "The game ends here, and counts as lost. Undo takes that back.";
  askFirst(question, detail, "End the game", () => session.concede());
}

/** @param {GameScreen} screen */
function isOpenTable({ session, status }) {
  return !session.game.deal && Boolean(status.board) && !isOver(status);
}

/** @param {GameScreen} screen */
function recountItem(screen) {
  const recount = () => openRecount(screen.session);
  return (
    isOpenTable(screen) && !screen.status.needs && menuItem("cards", "Correct the piles", recount)
  );
}

/** @param {GameScreen} screen */
export function pileSheet(screen) {
  const { game, isCovered } = screen.session;
  const piles = pileList(screen.scene, isCovered ? { hints: "off" } : game);
  return [h("div.menu", {}, recountItem(screen)), piles];
}

/** @param {GameScreen} screen */
export function gameMenu(screen) {
  const { session } = screen;
  const { game } = session;
  const change = (/** @type {Partial<SavedGame>} */ fields) => {
    session.amend(fields);
    screen.update();
  };
  const setHints = (/** @type {HintMode} */ hints) => {
    change({ hints });
    session.refresh();
  };
  const seats = seatOptions(playersOf(game)).map(([, name]) => name);
  const rename = (/** @type {string[]} */ typed) =>
    session.enter(({ record }) =>
      Object.assign(record, { names: typed.map((name) => name.trim()) }),
    );
  return [
    h("p.help", {}, tableFacts(game)),
    hintField(game.hints, setHints),
    titleField(game, (title) => change(named(title))),
    !game.deal &&
      seats.length > 1 &&
      nameFields(seats, game.record.names ?? [], "onchange", rename),
    h(
      "div.menu",
      {},
      !game.deal && menuItem("edit", "Correct a card", () => openCorrections(session)),
      recountItem(screen),
      gameActions(game),
      isOpenTable(screen) && menuItem("lost", "Give up", () => askToEnd(screen, "Give up?")),
    ),
  ];
}
