/** The first screen. */

import { h } from "../core/dom.js";
import { go, Screen } from "../core/screen.js";
import { allGames, dailyDeal, isOver, newGame, saveGame } from "../game/library.js";
import { cardImage, symbol } from "../parts/cards.js";
import { pageTitle, tabbed } from "../parts/controls.js";
import { gameLink, resultName } from "../parts/menu.js";
import { capital } from "../parts/words.js";

const MOST_TO_CONTINUE = 2;
const STEPS = [
  ["Play", "with real cards and tap each move in, or let the page deal."],
  ["Ask", "for a hint at any time: the best moves, their chances, and why."],
  ["Learn", "from the review: what was luck, and where you could have done better."],
];

/** @param {string} spec @param {Props} props @param {string} icon @param {string} name @param {string} text */
function tile(spec, props, icon, name, text) {
  const lines = h("span.lines", {}, h("b", {}, name), h("small", {}, text));
  return h(`${spec}.tile`, props, h("span.badge", {}, symbol(icon)), lines, symbol("next"));
}

export class HomeScreen extends Screen {
  /** @override */
  view() {
    const { games } = allGames();
    const open = games.filter(({ standing }) => !isOver(standing)).slice(0, MOST_TO_CONTINUE);
    const steps = STEPS.map(([verb, rest]) =>
      h("li", {}, h("span", {}, h("b", {}, verb), " ", rest)),
    );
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
      open.length > 0 && [
        h("h2.label", {}, "Continue"),
        h("div.panel.list", {}, open.map(gameLink)),
      ],
      h("h2.label", {}, "New game"),
      h(
        "div.tiles",
        {},
        tile("a", { href: "#/table" }, "cards", "At the table", "Follow a game with real cards"),
        tile("a", { href: "#/play" }, "play", "Play", "A dealt game, solo or with bots"),
        this.#daily(games),
      ),
      !games.length && [
        h("h2.label", {}, "How it works"),
        h("ol.steps", {}, steps),
        h(
          "p.help",
          {},
          "New to the game? ",
          h("a", { href: "#/rules" }, "The rules"),
          " take three minutes. Your games stay in this browser.",
        ),
      ],
    );
  }

  /** @param {SavedGame[]} games */
  #daily(games) {
    const today = dailyDeal();
    const begun = games.find(({ deal }) => deal?.daily === today.daily);
    const onclick = () => {
      const game =
        begun ?? newGame({ record: { start: {} }, deal: { ...today, moves: [], own: [] } });
      if (!begun) saveGame(game);
      go(`/game/${game.id}`);
    };
    const state = isOver(begun?.standing) ? capital(resultName(begun?.standing)) : "under way";
    const text = begun ? `Today: ${state}` : "One solo deal, the same for everyone";
    return tile("button", { onclick }, "daily", "Daily deal", text);
  }
}

export class MissingScreen extends Screen {
  /** @override */
  view() {
    const text =
      "A game is kept in the browser that played it. To move one, export it there and import it here.";
    return tabbed(
      "missing",
      h(
        "div.blank",
        {},
        cardImage("X", { "aria-hidden": true }),
        pageTitle("Nothing here"),
        h("p", {}, text),
        h("a.primary", { href: "#/history" }, "See your games"),
      ),
    );
  }
}

customElements.define("home-screen", HomeScreen);
customElements.define("missing-screen", MissingScreen);
