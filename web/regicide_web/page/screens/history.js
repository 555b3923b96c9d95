/** Every game that this browser holds, and how they went. */

import { onRefusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { askFirst, closeSheet, openSheet, toast } from "../core/overlays.js";
import { Screen } from "../core/screen.js";
import { exportAll, importFile } from "../game/files.js";
import { complaintAbout } from "../game/format.js";
import {
  amendGame,
  eraseGame,
  isListed,
  isOfficial,
  isOver,
  loadGame,
  named,
  storedGames,
  titleOf,
} from "../game/library.js";
import { cardImage, symbol } from "../parts/cards.js";
import { button, callout, menuItem, pageTitle, roundButton, tabbed } from "../parts/controls.js";
import { keepingNotes } from "../parts/keeping.js";
import { gameActions, gameLink, resultMark, resultName, titleField } from "../parts/menu.js";
import { capital, counted, dayName, rich } from "../parts/words.js";

const PAGE = 30;
const MOST_COMPLAINTS = 20;
/** @type {Record<import("../game/files.js").Imported["outcomes"][number], (games: string) => string>} */
const OUTCOMES = {
  new: (games) => `${games.replace(" ", " new ")} imported.`,
  longer: (games) => `${games} brought up to date.`,
  apart: (games) => `${games} went differently here, so both copies are kept.`,
  renamed: (games) => `${games} renamed.`,
  restored: (games) => `${games} restored.`,
  known: (games) => `${games} already here.`,
};

export class HistoryScreen extends Screen {
  #shown = PAGE;
  /** Why the last files were not imported. @type {Child[]} */
  #complaints = [];

  /** @override */
  view() {
    const { games: all, unreadable } = storedGames();
    const games = all.filter(isListed);
    const ended = games.filter(({ standing, kind }) => isOver(standing) && !kind);
    const finished = ended.filter(isOfficial);
    const apart = ended.length - finished.length;
    const rows = games.slice(0, this.#shown).map((game) => {
      const open = () => openSheet("This game", () => this.#menu(game.id));
      const more = roundButton("more", `More for ${titleOf(game)}`, open);
      return h("li", { key: game.id }, gameLink(game), more);
    });
    const showMore = () => {
      this.#shown += PAGE;
      this.update();
    };
    const backUp = () => {
      exportAll();
      this.update();
    };
    return tabbed(
      "history",
      pageTitle("History"),
      finished.length > 0 && [totals(finished), trend(finished.slice(0, PAGE).reverse())],
      apart > 0 && h("p.help", {}, `Not counted: ${counted(apart, "game")} with house rules.`),
      !games.length && blank(),
      h(
        "div.buttons",
        {},
        this.#importButton(),
        games.length + unreadable.length > 0 &&
          button("plain", backUp, [symbol("export"), "Back up all"]),
      ),
      this.#complaints.length > 0 && callout(...this.#complaints),
      keepingNotes(),
      this.#unreadable(unreadable),
      games.length > 0 && [h("h2.label", {}, "Games"), h("ul.panel.list", {}, rows)],
      games.length > this.#shown && button("link", showMore, "Show more"),
      this.#deleted(all.filter(({ deleted }) => deleted)),
    );
  }

  /** @param {{id: string, value: unknown}[]} items */
  #unreadable(items) {
    const lines = items.map(({ id, value }) =>
      h("p", {}, complaintAbout(value, `Stored game ${id}`)),
    );
    const kept = h("p.help", {}, "Nothing was deleted, and a backup has them as they are.");
    return items.length > 0 && h("div.panel.callout", {}, lines, kept, this.#eraser(items));
  }

  /** @param {SavedGame[]} games */
  #deleted(games) {
    const rows = games.map((game) => {
      const restore = () => this.#amend(game.id, { deleted: undefined });
      const props = { "aria-label": `Restore ${titleOf(game)}` };
      return h("li", { key: game.id }, gameLink(game), button("link", restore, "Restore", props));
    });
    const list = [h("h2.label", {}, "Deleted"), h("ul.panel.list.deleted", {}, rows)];
    return games.length > 0 && [list, this.#eraser(games)];
  }

  /** @param {{id: string}[]} games */
  #eraser(games) {
    const these = counted(games.length, "game");
    const erase = () => {
      for (const { id } of games) eraseGame(id);
      this.update();
    };
    const ask = () =>
      askFirst(`Erase ${these}?`, "This cannot be undone.", "Erase for good", erase);
    return button("link", ask, `Erase ${these}…`);
  }

  /** @param {string} id @param {Partial<SavedGame>} fields */
  #amend(id, fields) {
    amendGame(id, fields);
    this.update();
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
    /** @type {string[]} */
    const outcomes = [];
    this.#complaints = [];
    this.update();
    for (const file of files) {
      const complain = (/** @type {Child} */ text) => {
        this.#complaints.push([h("b", {}, file.name), text]);
      };
      const refuse = onRefusal(({ located }) => complain(rich(` was not imported: ${located}.`)));
      const imported = await importFile(file, this.signal).catch(refuse);
      const { complaints = [] } = imported ?? {};
      const more = complaints.length - MOST_COMPLAINTS;
      outcomes.push(...(imported?.outcomes ?? []));
      for (const text of complaints.slice(0, MOST_COMPLAINTS))
        complain(`: ${text} It was left out.`);
      if (more > 0) complain(`: ${counted(more, "more game")} could not be read.`);
    }
    const news = Object.entries(OUTCOMES).flatMap(([outcome, words]) => {
      const { length } = outcomes.filter((each) => each === outcome);
      return length ? words(counted(length, "game")) : [];
    });
    if (news.length || !this.#complaints.length)
      toast(news.join(" ") || "The backup has no games.");
    this.update();
  }

  /** @param {string} id */
  #menu(id) {
    const game = loadGame(id);
    if (!game || game.deleted) return h("p", {}, "This game was deleted.");
    const remove = () => {
      closeSheet();
      this.#amend(id, { deleted: Date.now() });
      const run = () => this.#amend(id, { deleted: undefined });
      toast("The game is under Deleted, at the end of the list.", { label: "Undo", run });
    };
    return [
      titleField(game, (title) => this.#amend(id, named(title))),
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
