/** The coach: one player's habits and level over many games, and the ways to drills and the guide. */

import { onRefusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { goInstead, Screen } from "../core/screen.js";
import { titleOf } from "../game/library.js";
import { cardImage } from "../parts/cards.js";
import { callout, pageTitle, progress, scale, tabbed, tile } from "../parts/controls.js";
import { counted, dayName, moveWords, percent, rich } from "../parts/words.js";
import { sittingFor } from "./drills.js";
import { guideTile } from "./guide-screen.js";
import { coachedNames, pooled, studiesOf, takeNotes } from "./studies.js";

/** @typedef {import("./studies.js").Study} Study */

/** A long first study shows what it has after so many games, and after each doubling. */
const FIRST_REPORT = 10;
const MOST_BARS = 7;

export class CoachScreen extends Screen {
  /** @type {Awaited<ReturnType<typeof pooled>> | undefined} */
  #report;
  /** While games are being studied. @type {{done: number, all: number} | undefined} */
  #studying;
  /** How many puzzles are due. Absent until all is done. @type {number | undefined} */
  #due;
  #leftOut = 0;
  #problem = "";
  #names = coachedNames();
  #who;

  /** @param {URLSearchParams} query */
  constructor(query) {
    super();
    this.#who = query.get("who") ?? "";
  }

  /** @override */
  start() {
    this.#load().catch(
      onRefusal(({ located }) => {
        this.#problem = located;
        this.#studying = undefined;
        this.update();
      }),
    );
  }

  async #load() {
    const { signal } = this;
    const studies = await studiesOf(this.#who);
    this.#report = await pooled(studies, signal);
    const fresh = studies.filter(({ notes }) => !notes);
    for (const [done, study] of fresh.entries()) {
      if (Number.isInteger(Math.log2(done / FIRST_REPORT)) && done >= FIRST_REPORT)
        this.#report = await pooled(studies, signal);
      this.#studying = { done, all: fresh.length };
      this.update();
      await takeNotes(study, signal);
    }
    if (fresh.length) this.#report = await pooled(studies, signal);
    this.#studying = undefined;
    this.#leftOut = studies.filter(({ notes }) => !notes).length;
    this.update();
    this.#due = (await sittingFor(studies, signal)).due;
    this.update();
  }

  /** @param {Record<string, string>} [more] */
  #drills(more) {
    const query = String(new URLSearchParams({ ...(this.#who && { who: this.#who }), ...more }));
    return `#/drills${query && "?"}${query}`;
  }

  /** @override */
  view() {
    const { verdict, habits = [], levels = [], sent = [] } = this.#report ?? {};
    const due = this.#due && `${counted(this.#due, "puzzle")} due, then fresh ones`;
    this.setBusy(this.#due === undefined && !this.#problem, false);
    return tabbed(
      "coach",
      pageTitle("Coach"),
      this.#names.length > 0 && this.#whoField(),
      h(
        "div.tiles",
        {},
        tile(this.#drills(), "redo", "Drills", due || "Your mistakes, and fresh puzzles"),
        guideTile(),
      ),
      h("h2.label", {}, "Habits"),
      this.#problem && callout(rich(`The coach stopped: ${this.#problem}.`)),
      this.#studying ? studying(this.#studying) : verdict && h("p.lead", {}, verdict),
      habits.map((habit) => this.#habit(habit, sent)),
      levels.length > 0 && h("h2.label", {}, "Level"),
      levels.map((each) => levelPanel(each, sent)),
      this.#leftOut > 0 &&
        h(
          "p.help",
          {},
          `Left out: ${counted(this.#leftOut, "game")} with a move against the rules.`,
        ),
    );
  }

  #whoField() {
    const options = ["", ...this.#names].map((name) =>
      h("option", { value: name, selected: name === this.#who }, name || "Mine"),
    );
    /** @type {Props["onchange"]} */
    const onchange = ({ target }) =>
      goInstead(`/coach?${new URLSearchParams({ who: target.value })}`);
    return h(
      "label.row.whose",
      {},
      h("span", {}, "Whose games"),
      h("select", { onchange }, options),
    );
  }

  /** @param {Api.Habit} habit @param {Study[]} sent */
  #habit({ theme = "THEME_UNSPECIFIED", title, advice, sentence, examples = [] }, sent) {
    const rows = examples.map(({ game: at = 0, puzzle: { state, played = {}, turn = 0 } = {} }) => {
      const game = sent[at]?.game;
      if (!game) return null;
      const place = `${titleOf(game)}, move ${turn + 1} · ${dayName(game.updated)}`;
      return h(
        "a.entry",
        { href: this.#drills({ game: game.id, move: String(turn + 1) }) },
        cardImage(state?.enemy ?? "", { "aria-hidden": true }),
        h("span.lines", {}, h("b", {}, moveWords(played)), h("small", {}, place)),
        h("b.again", {}, "Retry"),
      );
    });
    return h(
      "section.panel.list.habit",
      { key: theme },
      h(
        "div.finding",
        {},
        h("h2", {}, title),
        h("p", {}, rich(advice)),
        h("p.help", {}, sentence),
        h("a.link", { href: this.#drills({ theme }) }, "Drill this habit"),
      ),
      rows,
    );
  }
}

/** @param {{done: number, all: number}} count */
function studying({ done, all }) {
  const text = `Studying game ${done + 1} of ${all}. Each is studied only once.`;
  return [h("p.lead", {}, text), progress("Studying your games", done / all)];
}

/** @param {Api.TableLevel} table @param {Study[]} sent */
function levelPanel({ title, sentence, level, range, trend = [] }, sent) {
  const bars = trend.slice(-MOST_BARS).map(({ game = 0, level = 0 }) => {
    const day = dayName(sent[game]?.game.updated ?? 0);
    return h("li", { vars: { share: level } }, percent(level), h("i"), h("small", {}, day));
  });
  return h(
    "section.panel.finding",
    { key: title },
    h("h3", {}, title),
    level !== undefined && scale(level, range),
    h("p", {}, sentence),
    bars.length > 0 && h("ol.runs", { "aria-label": "The level over time" }, bars),
  );
}

customElements.define("coach-screen", CoachScreen);
