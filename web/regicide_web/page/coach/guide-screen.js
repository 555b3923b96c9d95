/** The strategy guide: each maxim with its worth, and a position to try. */

import { call, onRefusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { Screen } from "../core/screen.js";
import { callout, pageTitle, tabbed, tile } from "../parts/controls.js";
import { capital, percent, rich, tableName } from "../parts/words.js";

export function guideTile() {
  return tile("#/guide", "rules", "Strategy guide", "Tips, and what each is worth");
}

/** @param {number} number @param {AbortSignal} signal @returns {Promise<import("./drills.js").Task[]>} */
export async function maximTask(number, signal) {
  const { sections = [] } = await call("CoachService/GetGuide", {}, signal);
  const maxims = sections
    .flatMap(({ maxims = [] }) => maxims)
    .filter((each) => each.number === number);
  return maxims.map(({ puzzle = {}, title, text }) => ({ puzzle, idea: { title, advice: text } }));
}

export class GuideScreen extends Screen {
  /** @type {Api.GetGuideResponse | undefined} */
  #guide;
  #problem = "";
  #maxim;

  /** @param {URLSearchParams} query It may name the maxim to start at. */
  constructor(query) {
    super();
    this.#maxim = query.get("maxim");
  }

  /** @override */
  start() {
    const take = (/** @type {Api.GetGuideResponse} */ guide) => {
      this.#guide = guide;
      this.update();
      document.getElementById(`maxim-${this.#maxim}`)?.scrollIntoView();
    };
    const fail = onRefusal(({ located }) => {
      this.#problem = located;
      take({});
    });
    call("CoachService/GetGuide", {}, this.signal).then(take, fail);
  }

  /** @override */
  view() {
    const { intro, sections = [], usualAdvice = [], games = 0, winRates = [] } = this.#guide ?? {};
    const rates = winRates.map(({ value }, at) =>
      h("div", {}, h("dt", {}, tableName(at + 1)), h("dd", {}, percent(value))),
    );
    const measure = `How often a player wins by these maxims alone, in ${games.toLocaleString()} games each. A maxim's worth is how many fewer games in 100 it wins without that one, with a 95% interval.`;
    this.setBusy(!this.#guide, false);
    return tabbed(
      "coach",
      pageTitle("Strategy guide"),
      this.#problem && callout(`${capital(this.#problem)}.`),
      rates.length > 0 && [h("dl.panel.figures", {}, rates), h("p.help", {}, measure)],
      sections.map(({ title, note, maxims = [] }) => [
        h("h2.label", {}, title),
        note && h("p.help", {}, rich(note)),
        maxims.map(maximPanel),
      ]),
      intro && [h("h2.label", {}, "To follow it to the letter"), h("p", {}, rich(intro))],
      usualAdvice.length > 0 && h("h2.label", {}, "The usual advice, tested"),
      usualAdvice.map(({ title, verdict, gain }) =>
        h(
          "section.panel.finding",
          {},
          h("h3", {}, title),
          h("p", {}, rich(verdict)),
          h("p.help", {}, "Following it: ", figure(gain)),
        ),
      ),
    );
  }
}

/** @param {{value?: number, low?: number, high?: number}} [interval] In shares of games. */
function figure({ value = 0, low = 0, high = 0 } = {}) {
  const inPoints = (/** @type {number} */ share) => (100 * share).toFixed(1).replace("-", "−");
  return [h("b", {}, `${inPoints(value)} points`), ` (${inPoints(low)} to ${inPoints(high)})`];
}

/** @param {Api.Maxim} maxim */
function maximPanel({ number, title, text, worth }) {
  const link = { href: `#/drills?maxim=${number}`, "aria-label": `Try it: ${title}` };
  return h(
    "section.panel.finding",
    { id: `maxim-${number}` },
    h("h3", {}, `${number}. ${title}`),
    h("p", {}, rich(text)),
    h("footer", {}, h("p.help", {}, "Worth ", figure(worth)), h("a.link", link, "Try it")),
  );
}

customElements.define("guide-screen", GuideScreen);
