/** What can be done with a whole game, and how lists show one. */

import { h } from "../core/dom.js";
import { go } from "../core/screen.js";
import { exportGame } from "../game/files.js";
import { ruleList } from "../game/house-rules.js";
import { askToKeep } from "../game/keeping.js";
import { newLesson } from "../game/lesson.js";
import {
  isOfficial,
  isOver,
  isPassed,
  isSecret,
  playersOf,
  rulesOf,
  saveGame,
  titleOf,
} from "../game/library.js";
import { dealPath } from "../game/links.js";
import { cardImage, symbol } from "./cards.js";
import { menuItem, textField, tile } from "./controls.js";
import { shareDeal, shareGame, shareResult } from "./sharing.js";
import { capital, dayName, lastWord, levelName, tableName } from "./words.js";

const KINDS = { lesson: "Lesson", practice: "Practice", shared: "From a link" };

/** Who plays, and by which rules. @param {SavedGame} game */
export function tableFacts(game, rules = ruleList(rulesOf(game))) {
  const { deal, kind, record } = game;
  const players = playersOf(game);
  const unnamed = players - (deal?.people?.length ?? 1);
  const others = `${levelName(game.partnerLevel)} ${deal ? "bot" : "partner"}${unnamed > 1 ? "s" : ""}`;
  const names = deal?.people?.map((seat) => deal.names?.[seat]) ?? record.names;
  const who = isPassed(game) || names?.every(Boolean) ? names?.join(", ") : tableName(players);
  const facts = [kind && KINDS[kind], who, unnamed > 0 && others, !isOfficial(game) && rules];
  return facts.filter(Boolean).join(" · ");
}

/** Stores a new game, and shows it. @param {SavedGame} game */
export function begin(game, show = go) {
  saveGame(game);
  askToKeep();
  show(`/game/${game.id}`);
}

export function lessonTile() {
  const text = "The rules in seven guided moves";
  return tile(() => begin(newLesson()), "hint", "Learn to play", text);
}

/** @param {SavedGame} game @param {(title: string) => void} rename */
export function titleField(game, rename) {
  return textField("Title", {
    value: game.title,
    placeholder: titleOf(game),
    maxlength: 200,
    onchange: ({ target }) => rename(target.value.trim()),
  });
}

/** @param {SavedGame} game */
export function gameActions(game) {
  if (game.opening) return null;
  const { id, deal, standing } = game;
  const hasResult = deal?.daily && isOver(standing) && !game.kind;
  const isOpen = !isSecret(game);
  const isDeal = deal && !deal.start;
  return [
    isOpen && menuItem("review", "Review", () => go(`/review/${id}`)),
    hasResult && menuItem("daily", "Share your result", () => shareResult(game)),
    isOpen && menuItem("share", "Share this game", () => shareGame(game)),
    isDeal && menuItem("share", "Share this deal", () => shareDeal(game)),
    isDeal && menuItem("play", "Play this deal again", () => go(dealPath(game))),
    isOpen && menuItem("export", "Export the record", () => exportGame(game)),
  ];
}

/** "gold", "silver", "bronze", "won" or "lost". @param {Standing} [standing] */
export function resultName(standing) {
  return lastWord(standing?.medal ?? standing?.outcome);
}

/** @param {Standing} [standing] */
export function resultMark(standing) {
  if (!isOver(standing) && standing?.enemy)
    return cardImage(standing.enemy, { "aria-hidden": true });
  const icon = !isOver(standing) ? "cards" : resultName(standing) === "lost" ? "yield" : "home";
  return h("span.medal", { class: [resultName(standing)] }, symbol(icon));
}

/** @param {SavedGame} game */
export function gameLink(game) {
  const { standing, opening } = game;
  const beaten = `${standing?.enemiesDefeated ?? 0} defeated`;
  const lost = resultName(standing) === "lost";
  const state = isOver(standing)
    ? capital(resultName(standing)) + (lost ? `, ${beaten}` : "")
    : beaten;
  const details = [
    opening ? "Setting up" : state,
    tableFacts(game, "House rules"),
    dayName(game.updated),
  ];
  return h(
    "a.entry",
    { href: `#/game/${game.id}` },
    resultMark(standing),
    h("span.lines", {}, h("b", {}, titleOf(game)), h("small", {}, details.join(" · "))),
  );
}
