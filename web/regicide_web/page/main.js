/** Starts the page, and shows the screen that the address names. */

import { CoachScreen } from "./coach/coach-screen.js";
import { DrillScreen } from "./coach/drill-screen.js";
import { GuideScreen } from "./coach/guide-screen.js";
import { connect, takeToken } from "./core/api.js";
import { byId, h } from "./core/dom.js";
import { clearToast, closeSheet, notice, sheetIsOpen } from "./core/overlays.js";
import { Screen } from "./core/screen.js";
import { applyTheme } from "./core/settings.js";
import { nameOf, unsavedNames, watchUnsaved } from "./core/storage.js";
import { guardTaps, isStray } from "./core/taps.js";
import { keepBoth } from "./game/copies.js";
import { exportAll } from "./game/files.js";
import { watchKeeping } from "./game/keeping.js";
import { isSecret, loadGame } from "./game/library.js";
import { showLoading } from "./parts/keeping.js";
import { ArrivalScreen } from "./screens/arrival.js";
import { GameScreen } from "./screens/game.js";
import { HistoryScreen } from "./screens/history.js";
import { HomeScreen, MissingScreen } from "./screens/home.js";
import { OpeningScreen } from "./screens/opening.js";
import { ReviewScreen } from "./screens/review.js";
import { RulesScreen } from "./screens/rules.js";
import { SettingsScreen } from "./screens/settings.js";
import { SetupScreen } from "./screens/setup.js";

/** The chosen card or hint that was last clicked. Enter confirms it, and presses any other control.
 * @type {EventTarget | null | undefined} */
let clicked;

/** @param {string} address What follows "#/". @returns {Screen} */
function screenAt(address) {
  const [path = "", search] = address.split(/\?(.*)/);
  const query = new URLSearchParams(search);
  const [name, id = ""] = path.split("/");
  if (name === "") return new HomeScreen();
  if (name === "table" || name === "play" || name === "pass") return new SetupScreen(name, query);
  if (name === "shared") return new ArrivalScreen(id, query);
  if (name === "history") return new HistoryScreen();
  if (name === "coach") return new CoachScreen(query);
  if (name === "drills") return new DrillScreen(query);
  if (name === "guide") return new GuideScreen(query);
  if (name === "rules") return new RulesScreen();
  if (name === "settings") return new SettingsScreen();
  const game = loadGame(id);
  if (game?.deleted) return new MissingScreen(game);
  if (game?.opening) return new OpeningScreen(game);
  if (game && (name === "game" || isSecret(game))) return new GameScreen(game);
  if (game && name === "review") return new ReviewScreen(game, query);
  return new MissingScreen();
}

function show() {
  takeToken();
  closeSheet();
  clearToast();
  const screen = screenAt(location.hash.slice("#/".length));
  byId("screen").replaceChildren(screen);
  screen.takeFocus("h1");
}

function shown() {
  const screen = byId("screen").firstElementChild;
  return screen instanceof Screen ? screen : undefined;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (!(target instanceof Element) || target.matches("input, select")) return;
  if (key === "Enter" && (event.repeat || isStray(aimOfEnter))) return event.preventDefault();
  if (key === "Tab") clicked = undefined;
  const control = focusedControl();
  if (sheetIsOpen() || (key === "Enter" && control) || !shown()?.onKey(key.toLowerCase())) return;
  event.preventDefault();
  // Or the next Enter would press that control again, and not confirm what was typed.
  if (control) shown()?.takeFocus(".prompt");
}

function focusedControl() {
  const focused = document.activeElement;
  const isChosen = focused === clicked && focused?.matches('[aria-pressed="true"]');
  return !isChosen && focused?.matches("a, button, summary") ? focused : null;
}

function aimOfEnter() {
  return focusedControl() ?? document.querySelector(":is(.dock, .foot) .primary");
}

function warnOfUnsaved() {
  const atRisk = unsavedNames().some((name) => name.startsWith("game."));
  const words = h(
    "p",
    {},
    h("strong", {}, "This browser's storage is full or blocked."),
    " New entries last only while this tab is open. Erase old games in History, or save a backup.",
  );
  notice("storage", atRisk && [words, h("button.link", { onclick: exportAll }, "Back up")]);
  window.onbeforeunload = atRisk ? (event) => event.preventDefault() : null;
}

addEventListener("hashchange", show);
guardTaps();
addEventListener("keydown", onKey);
addEventListener("pointerdown", ({ target }) => {
  clicked = target instanceof Element ? target.closest("button") : undefined;
});
addEventListener("storage", ({ key, storageArea }) => {
  const item = nameOf(key) ?? "";
  if (unsavedNames().includes(item) && storageArea === localStorage) keepBoth(item);
  applyTheme();
  shown()?.onStorage();
});
addEventListener("pageshow", ({ persisted }) => persisted && shown()?.onStorage());
watchUnsaved(warnOfUnsaved);
const redraw = () => shown()?.update();
watchKeeping(redraw);
showLoading(redraw);
applyTheme();
if (new URLSearchParams(location.search).has("deal") && !location.hash) {
  history.replaceState(null, "", `${location.pathname}#/play${location.search}`);
}
show();
connect();
