/** The sheets that put a game with real cards right: a mistyped card, and the piles' sizes. */

import { call, onRefusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { closeSheet, openSheet, redrawSheet, sheetIsOpen, toast } from "../core/overlays.js";
import { corrected, spotsOf } from "../game/corrections.js";
import { playersOf, rulesOf } from "../game/library.js";
import { cardButton, without } from "./cards.js";
import { button, callout, menuItem, stepper } from "./controls.js";
import { picker } from "./picker.js";
import { capital, counted, rich, seatName } from "./words.js";

/** @typedef {import("../game/session.js").Session} Session */
/** @typedef {import("../game/corrections.js").Spot} Spot */

/** @type {Record<Spot["field"], string>} */
const PARTS = {
  hand: "Your hand",
  enemy: "Enemy",
  table: "Played",
  cards: "Cards",
  healed: "Healed",
  drawn: "Drawn",
  revealed: "Next enemy",
};

/** Lists every card that was entered, the latest first. @param {Session} session */
export function openCorrections(session) {
  const reopen = () => {
    session.enter((game) => Object.assign(game, { opening: "join-table" }));
  };
  openSheet("Correct a card", () => {
    const { record, entry } = session.game;
    const turns = (record.turns ?? []).map((_, turn) => entryOf(session, turn));
    return [
      h("p.help", {}, "Tap the card that is wrong. The later moves are kept."),
      turns.reverse(),
      entryOf(session, -1),
      entry === "joined" && menuItem("edit", "Change the table as it was joined", reopen),
    ];
  });
}

/** @param {Session} session @param {number} turn */
function entryOf(session, turn) {
  const spots = spotsOf(session.game.record, turn);
  const { seat, move } = session.ruling?.turns?.[turn]?.turn ?? {};
  const name =
    turn < 0 ? "The start" : `Move ${turn + 1} · ${seatName(seat, session.game.record.names)}`;
  const verb = move?.kind === "MOVE_KIND_DISCARD" ? "Discarded" : "Played";
  const rows = [...new Set(spots.map(({ field }) => field))].map((part) => {
    const label = part === "cards" ? verb : PARTS[part];
    const cards = spots
      .filter(({ field }) => field === part)
      .map((spot, key) => cardButton(spot.card, { key, onclick: () => askForCard(session, spot) }));
    const group = { role: "group", "aria-label": `${name}: ${label}` };
    return h("div.row", {}, h("small", {}, label), h("div.hand", group, cards));
  });
  return rows.length > 0 && h("section.entered", { key: turn }, h("h3", {}, name), rows);
}

/** @param {Session} session @param {Spot} spot */
function askForCard(session, spot) {
  const { game, signal } = session;
  /** @type {string[]} */
  let cards = [];
  /** @type {Child} */
  let reply;
  const say = (/** @type {Child} */ words) => {
    reply = words;
    redrawSheet();
  };
  const refuse = onRefusal(({ located }) => say(callout(rich(`${capital(located)}.`))));
  /** @param {Api.GameRecord} record @param {string} news */
  const keep = (record, news) => {
    if (signal.aborted || !sheetIsOpen()) return;
    closeSheet();
    toast(rich(news), { label: "Undo", run: () => session.undo() });
    session.enter((each) => Object.assign(each, { record }));
  };
  const tap = (/** @type {string} */ card) =>
    corrected(game, spot, card, signal).then(({ record, isSwapped, conflict }) => {
      const news = `${spot.card} is now ${card}${isSwapped ? ", in other moves too" : ""}.`;
      if (!conflict) return keep(record, news);
      const dropped = (game.record.turns?.length ?? 0) - (record.turns?.length ?? 0);
      const cost = dropped ? counted(dropped, "move") : "what followed";
      const anyway = button("plain", () => keep(record, news), `Correct it, and take back ${cost}`);
      say([callout(rich(`${card} does not fit ${conflict.located}.`)), anyway]);
    }, refuse);
  const table = { players: playersOf(game), rules: rulesOf(game) };
  call("GameService/GetSetup", table, signal).then(({ tavern = [], enemies = [] }) => {
    const isEnemy = spot.field === "enemy" || spot.field === "revealed";
    cards = [...new Set([...(isEnemy ? [] : tavern), ...enemies.map(({ card = "" }) => card)])];
    say(reply);
  }, refuse);
  openSheet("The right card", () => [
    h("p", {}, rich(`Tap the card that it was, in place of ${spot.card}.`)),
    reply,
    picker({ label: "The right card", cards: without(cards, [spot.card]), chosen: [], tap }),
  ]);
}

/** @param {Session} session */
export function openRecount(session) {
  const { tavernSize = 0, discardSize = 0 } = session.ruling?.status?.board ?? {};
  const both = tavernSize + discardSize;
  let size = tavernSize;
  const set = (/** @type {number} */ to) => {
    size = to;
    redrawSheet();
  };
  const save = () => {
    closeSheet();
    if (size !== tavernSize) session.count(size);
  };
  openSheet("Correct the piles", () => [
    h("p.help", {}, "Count either pile, once the last move's cards have been moved."),
    stepper("Cards in the tavern", size, [0, both], set),
    stepper("Cards in the discard pile", both - size, [0, both], (to) => set(both - to)),
    button("primary", save, "Save"),
  ]);
}
