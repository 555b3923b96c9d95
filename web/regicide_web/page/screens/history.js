/** Every game that this browser holds, and how they went. */

import { onRefusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { closeSheet, openSheet, toast } from "../core/overlays.js";
import { Screen } from "../core/screen.js";
import { exportAll, importFile } from "../game/files.js";
import { allGames, deleteGame, isOver, loadGame, saveGame, titleOf } from "../game/library.js";
import { cardImage, symbol } from "../parts/cards.js";
import { button, menuItem, pageTitle, roundButton, tabbed } from "../parts/controls.js";
import { gameActions, gameLink, resultMark, resultName, titleField } from "../parts/menu.js";
import { capital, counted, dayName, rich } from "../parts/words.js";

const PAGE = 30;

export class HistoryScreen extends Screen {
  #shown = PAGE;
  /** Why the last files were not imported. @type {Child[]} */
  #complaints = [];

  /** @override */
  view() {
    const { games, unreadable } = allGames();
    const finished = games.filter(({ standing }) => isOver(standing));
    const rows = games.slice(0, this.#shown).map((game) => {
      const open = () => openSheet("This game", () => this.#menu(game.id));
      const more = roundButton("more", `More for ${titleOf(game)}`, open);
      return h("li", { key: game.id }, gameLink(game), more);
    });
    const showMore = () => {
      this.#shown += PAGE;
      this.update();
    };
    const skipped = `${counted(unreadable, "stored game")} cannot be read: damaged, or from a later version. Nothing was deleted.`;
    return tabbed(
      "history",
      pageTitle("History"),
      finished.length > 0 && [totals(finished), trend(finished.slice(0, PAGE).reverse())],
      !games.length && blank(),
      h(
        "div.buttons",
        {},
        this.#importButton(),
        games.length > 0 && button("plain", exportAll, [symbol("export"), "Back up all"]),
      ),
      this.#complaints.length > 0 && h("div.panel.callout", { role: "alert" }, this.#complaints),
      unreadable > 0 && h("p.panel.callout", {}, skipped),
      games.length > 0 && [h("h2.label", {}, "Games"), h("ul.panel.list", {}, rows)],
      games.length > this.#shown && button("link", showMore, "Show more"),
    );
  }

  #importButton() {
    const input = h("input.unseen", {
      type: "file",
      multiple: true,
      onchange: async ({ target }) => {
        await this.#import([...(target.files ?? [])]);
        target.value = "";
      },
    });
    return h("label.plain", {}, input, symbol("import"), "Import");
  }

  /** @param {File[]} files */
  async #import(files) {
    let count = 0;
    this.#complaints = [];
    for (const file of files) {
      const complain = onRefusal(({ message }) => {
        this.#complaints.push(
          h("p", {}, h("b", {}, file.name), " was not imported: ", rich(`${message}.`)),
        );
      });
      count += (await importFile(file, this.signal).catch(complain)) ?? 0;
    }
    if (count || !this.#complaints.length) toast(`${counted(count, "new game")} imported.`);
    this.update();
  }

  /** @param {string} id */
  #menu(id) {
    const game = loadGame(id);
    if (!game) return h("p", {}, "This game was deleted.");
    const keep = (/** @type {SavedGame} */ kept) => {
      saveGame(kept);
      this.update();
    };
    const remove = () => {
      closeSheet();
      deleteGame(id);
      this.update();
      toast("The game is deleted.", { label: "Undo", run: () => keep(game) });
    };
    return [
      titleField(game, (title) => keep({ ...game, title, revision: game.revision + 1 })),
      h("div.menu", {}, gameActions(game), menuItem("delete", "Delete", remove)),
    ];
  }
}

function blank() {
  return h(
    "div.blank",
    {},
    cardImage("JH", { "aria-hidden": true }),
    h("h2", {}, "No games yet"),
    h(
      "p",
      {},
      "Your results and medals will gather here. You can also import records that the commands wrote.",
    ),
    h("a.primary", { href: "#/play" }, "Play a deal"),
  );
}

/** @param {SavedGame[]} games */
function totals(games) {
  const count = (/** @type {string} */ name) =>
    games.filter(({ standing }) => resultName(standing) === name).length;
  const won = games.length - count("lost");
  const medals = /** @type {const} */ (["MEDAL_GOLD", "MEDAL_SILVER", "MEDAL_BRONZE"]).map(
    (medal) => {
      const name = resultName({ medal });
      const mark = resultMark({ medal, outcome: "GAME_OUTCOME_WON" });
      return h("div", {}, h("dt", {}, capital(name)), h("dd", {}, mark, count(name)));
    },
  );
  return h(
    "dl.panel.figures",
    {},
    h("div", {}, h("dt", {}, "Won"), h("dd", {}, won, h("small", {}, `/${games.length}`))),
    medals,
  );
}

/** A bar for each game, as tall as the enemies that it defeated. @param {SavedGame[]} games */
function trend(games) {
  const heights = games.map(({ standing }) => standing?.enemiesDefeated ?? 0);
  const most = Math.max(1, ...heights);
  const bars = games.map(({ standing, updated }, at) => {
    const name = resultName(standing);
    const label = `${dayName(updated)}: ${name}, ${heights[at]} defeated`;
    const props = { class: [name], vars: { share: (heights[at] ?? 0) / most }, title: label };
    return h(
      "i",
      { ...props, role: "img", "aria-label": label },
      name !== "lost" && capital(name).charAt(0),
    );
  });
  const ends = [games[0], games.at(-1)].map((game) => dayName(game?.updated ?? 0));
  return h(
    "figure.panel.trend",
    {},
    h("div.bars", {}, bars),
    h(
      "figcaption",
      {},
      h("span", {}, ends[0]),
      "Enemies defeated in each game",
      h("span", {}, ends[1]),
    ),
  );
}

customElements.define("history-screen", HistoryScreen);
