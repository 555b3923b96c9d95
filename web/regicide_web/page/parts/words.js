/** Names and figures for people. Sentences about moves come from the server. */

import { h } from "../core/dom.js";
import { cardName, pip } from "./cards.js";

/** The API's named levels. @type {[number | null, string][]} */
export const LEVELS = [
  [0.05, "Beginner"],
  [0.2, "Casual"],
  [0.45, "Regular"],
  [0.75, "Strong"],
  [null, "Solver"],
];

/** An unseen word joiner after it says that it is no card, but a name such as JD. */
const CARD = /\b((?:10|[2-9AJQK])[CDHS]|X)\b(?!\u2060)/g;
/** @type {Partial<Record<Api.MoveKind, string>>} */
const VERBS = {
  MOVE_KIND_PLAY: "Play",
  MOVE_KIND_DISCARD: "Discard",
  MOVE_KIND_YIELD: "Yield",
  MOVE_KIND_FLIP_JESTER: "Flip a Jester",
};

/** @param {number | null} level */
export function levelName(level) {
  return LEVELS.find(([value]) => value === level)?.[1] ?? percent(level ?? 1);
}

/** The named level that is closest. @param {number} level */
export function nearestLevel(level) {
  const distance = (/** @type {number | null} */ value) => Math.abs((value ?? 1) - level);
  return LEVELS.reduce((best, each) => (distance(each[0]) < distance(best[0]) ? each : best));
}

/** Only a certainty reads as 0% or 100%. */
export function percent(chance = 0) {
  if (chance === 0 || chance === 1) return `${chance * 100}%`;
  if (chance > 0.999) return ">99.9%";
  if (chance < 0.001) return "<0.1%";
  return `${(chance * 100).toFixed(chance > 0.99 || chance < 0.01 ? 1 : 0)}%`;
}

/** A change in a chance, in percentage points. */
export function points(change = 0) {
  const rounded = Math.round(change * 100);
  return rounded < 0 ? `−${-rounded}` : `${rounded ? "+" : ""}${rounded}`;
}

/** The same, with its unit. */
export function countedPoints(change = 0) {
  return points(change).replace(/\d+/, (digits) => counted(Number(digits), "point"));
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "MEDAL_GOLD" is "gold". @param {string | undefined} name */
export function lastWord(name) {
  return (name ?? "").replace(/.*_/, "").toLowerCase();
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} players */
export function tableName(players) {
  return players === 1 ? "Solo" : `${players} players`;
}

/** @param {string[]} [names] By seat. */
export function seatName(seat = 0, names = []) {
  return names[seat]?.replace(CARD, "$1\u2060") || (seat ? `Partner ${seat}` : "You");
}

/** @param {number} players @param {string[]} [names] @returns {[number, string][]} */
export function seatOptions(players, names) {
  return Array.from({ length: players }, (_, seat) => [seat, seatName(seat, names)]);
}

/** @param {number} time */
export function dayName(time) {
  return new Date(time).toLocaleDateString(undefined, { day: "numeric", month: "short" });
}

/** A sentence of the server's, with its cards drawn. @returns {Child} */
export function rich(sentence = "") {
  return plain(sentence)
    .split(CARD)
    .map((part, at) => (at % 2 ? pip(part) : part));
}

/** The same for a screen reader. */
export function spoken(sentence = "") {
  return plain(sentence)
    .split(CARD)
    .map((part, at) => (at % 2 ? cardName(part) : part))
    .join("");
}

/** Without what only a terminal needs: numbers of rules, and hyphens for dashes. @param {string} text */
function plain(text) {
  return text
    .replace(/ \(rules? [A-Z]\d.*?\)/g, "")
    .replaceAll(" - ", " – ")
    .replace(/\?\.$/, "?");
}

/** A line of the log. @param {string} sentence @param {string} [mover] The name that it starts with. */
export function turnWords(sentence, mover = "") {
  const name = sentence.startsWith(mover) ? mover : "";
  const [move, ...effects] = sentence.slice(name.length).split(" - ");
  return [h("b", {}, name, rich(move)), " ", rich(effects.join(" - "))];
}

/** @param {Api.Move} move @returns {Child} */
export function moveWords({ kind, cards = [] }) {
  return h(
    "span.move",
    {},
    kind && VERBS[kind],
    cards.map((card) => [" ", pip(card)]),
  );
}

/** Whom the owner's Jester names. @param {Api.Move} move @param {string[]} [names] */
export function nextWords({ kind, cards, nextPlayer }, names = []) {
  if (kind !== "MOVE_KIND_PLAY" || !cards?.includes("X")) return "";
  return `, then ${nextPlayer ? seatName(nextPlayer, names).replace("Partner ", "partner ") : "you"}`;
}

/** As text, for `spoken`. @param {Api.Move} move @param {string[]} [names] */
export function moveText(move, names) {
  return [move.kind && VERBS[move.kind], ...(move.cards ?? [])].join(" ") + nextWords(move, names);
}
