/** What can be done with a whole game, and how lists show one. */

import { h } from "../core/dom.js";
import { closeSheet, openSheet, toast } from "../core/overlays.js";
import { go } from "../core/screen.js";
import { exportGame } from "../game/files.js";
import { ruleList } from "../game/house-rules.js";
import { isOfficial, isOver, playersOf, rulesOf, titleOf } from "../game/library.js";
import { dealPath } from "../game/links.js";
import { cardImage, symbol } from "./cards.js";
import { button, menuItem, textField } from "./controls.js";
import { capital, dayName, lastWord, levelName, tableName } from "./words.js";

/** Who plays, and by which rules. @param {SavedGame} game */
export function tableFacts(game, rules = ruleList(rulesOf(game))) {
  const players = playersOf(game);
  const others = players > 1 && `${levelName(game.partnerLevel)} ${game.deal ? "bot" : "partner"}`;
  const facts = [tableName(players), others && others + (players > 2 ? "s" : "")];
  return [...facts, !isOfficial(game) && rules].filter(Boolean).join(" · ");
}

/** @param {SavedGame} game */
export function shareDeal(game) {
  const value = `${location.origin}${location.pathname}#${dealPath(game)}`;
  const copy = () => {
    const input = /** @type {HTMLInputElement} */ (document.getElementById("deal-link"));
    input.select();
    // Unlike navigator.clipboard, this works on plain HTTP. If it fails, the link stays selected.
    if (!document.execCommand("copy")) return;
    closeSheet();
    toast("The link is copied.");
  };
  const help = `It opens for anyone who can use this server. With a server of their own, a friend pastes it under Play.`;
  openSheet("Share this deal", () => [
    textField("Link", { id: "deal-link", readonly: true, value }, help),
    button("primary", copy, "Copy the link"),
  ]);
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
  return [
    menuItem("review", "Review", () => go(`/review/${game.id}`)),
    game.deal && menuItem("share", "Share this deal", () => shareDeal(game)),
    game.deal && menuItem("play", "Play this deal again", () => go(dealPath(game))),
    menuItem("export", "Export the record", () => exportGame(game)),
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
