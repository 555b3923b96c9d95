/** The first screen. */

import { onDevice } from "../core/api.js";
import { h } from "../core/dom.js";
import { go, Screen, showAgain } from "../core/screen.js";
import {
  amendGame,
  dailyDeal,
  dailyName,
  isListed,
  isOver,
  newGame,
  storedGames,
  titleOf,
} from "../game/library.js";
import { cardImage } from "../parts/cards.js";
import { button, pageTitle, steps, tabbed, tile } from "../parts/controls.js";
import { reminder } from "../parts/keeping.js";
import { begin, gameLink, lessonTile, resultName } from "../parts/menu.js";
import { capital } from "../parts/words.js";

const MOST_TO_CONTINUE = 2;
const CLOCK_MILLIS = 5000;
const STEPS = [
  ["Play", "with real cards and tap each move in, or let the page deal."],
  ["Ask", "for a hint at any time: the best moves, their chances, and why."],
  ["Learn", "from the review: what was luck, and where you could have done better."],
];

/** The latest with moves in them, after any that has only just been set up. @param {SavedGame[]} games */
function toContinue(games) {
  const open = games.filter(({ standing }) => !isOver(standing));
  const played = open.filter(({ record, deal }) => (deal?.own ?? record.turns)?.length);
  return [...new Set([...open.slice(0, 1), ...played.slice(0, MOST_TO_CONTINUE)])];
}

/** With the deleted ones. */
function todaysGames(games = storedGames().games) {
  const { daily } = dailyDeal();
  return games.filter(({ deal, kind }) => deal?.daily === daily && !kind);
}

function openDaily() {
  const tries = todaysGames();
  const begun = tries.find(({ deleted }) => !deleted);
  if (begun) return go(`/game/${begun.id}`);
  const deal = { ...dailyDeal(), moves: [], own: [] };
  begin(newGame({ record: { start: {} }, deal, aids: tries.length ? ["retry"] : [] }));
}

export class HomeScreen extends Screen {
  #day = "";

  /** @override */
  start() {
    const clock = setInterval(() => this.#day === dailyDeal().daily || this.update(), CLOCK_MILLIS);
    this.signal.addEventListener("abort", () => clearInterval(clock));
  }

  /** @override */
  view() {
    const games = storedGames().games.filter(isListed);
    const open = toContinue(games);
    this.#day = dailyDeal().daily;
    return tabbed(
      "",
      h(
        "header.hero",
        {},
        h(
          "div",
          {},
          pageTitle("Regicide"),
          h("p", {}, "Tracker, solver and coach, for one to four players"),
        ),
        h(
          "div.fan",
          { "aria-hidden": true },
          ["JC", "QH", "KS"].map((card) => cardImage(card)),
        ),
      ),
      reminder(games, () => this.update()),
      !games.length && lessonTile(),
      open.length > 0 && [
        h("h2.label", {}, "Continue"),
        h("div.panel.list", {}, open.map(gameLink)),
      ],
      h("h2.label", {}, "New game"),
      h(
        "div.tiles",
        {},
        tile("#/table", "cards", "At the table", "Follow a game with real cards"),
        tile("#/play", "play", "Play", "A dealt game, solo or with bots"),
        tile("#/pass", "swap", "Pass and play", "Friends share this phone"),
        this.#daily(games),
      ),
      !games.length && [
        h("h2.label", {}, "How it works"),
        steps(STEPS),
        h(
          "p.help",
          {},
          "Your games stay in this browser. ",
          onDevice && h("a", { href: "#/history" }, "Bring in the ones you played elsewhere."),
        ),
      ],
    );
  }

  /** @param {SavedGame[]} games */
  #daily(games) {
    const [begun] = todaysGames(games);
    const state = isOver(begun?.standing) ? capital(resultName(begun?.standing)) : "under way";
    const text = begun ? `Today: ${state}` : "One solo deal, the same for everyone";
    return tile(openDaily, "daily", `Daily deal, ${dailyName(this.#day)}`, text);
  }
}

export class MissingScreen extends Screen {
  /** @param {SavedGame} [deleted] The game at this address, if it can be restored. */
  constructor(deleted) {
    super();
    this.deleted = deleted;
  }

  /** @override */
  onStorage() {
    showAgain();
  }

  /** @override */
  view() {
    const { deleted } = this;
    const restore = () => {
      amendGame(deleted?.id ?? "", { deleted: undefined });
      showAgain();
    };
    const text = deleted
      ? `“${titleOf(deleted)}” was deleted.`
      : "A game is kept in the browser that played it. To move one, export it there and import it here.";
    return tabbed(
      "missing",
      h(
        "div.blank",
        {},
        cardImage("X", { "aria-hidden": true }),
        pageTitle("Nothing here"),
        h("p", {}, text),
        deleted && button("plain", restore, "Restore it"),
        h("a.primary", { href: "#/history" }, "See your games"),
      ),
    );
  }
}

customElements.define("home-screen", HomeScreen);
customElements.define("missing-screen", MissingScreen);
