/** A whole game at a glance: the chart, luck and skill, the grades, and the deal. */

import { h } from "../core/dom.js";
import { showAgain } from "../core/screen.js";
import { changeSettings, settings } from "../core/settings.js";
import { isOver, titleOf } from "../game/library.js";
import { isError } from "../game/review.js";
import { chart } from "../parts/chart.js";
import { button, callout, progress, scale } from "../parts/controls.js";
import { resultMark, tableFacts } from "../parts/menu.js";
import { costOf, gradeMark, gradeName, isNotable } from "../parts/verdict.js";
import * as words from "../parts/words.js";

const { capital, lastWord, percent, points, rich } = words;

/** @typedef {import("../game/review.js").Review} Review */

/** @type {Api.Grade[]} */
const GRADES = [
  "GRADE_GREAT",
  "GRADE_BEST",
  "GRADE_GOOD",
  "GRADE_INACCURACY",
  "GRADE_MISTAKE",
  "GRADE_BLUNDER",
];
/** @type {[keyof Api.Luck, string][]} */
const CAUSES = [
  ["draws", "Cards drawn"],
  ["heals", "Healed cards"],
  ["enemies", "Enemy order"],
  ["partners", "Partners' turns"],
];

/** @param {Review} review @param {(turn: number) => void} seek */
export function summaryPage(review, seek) {
  const { summary, problem, decisions, turns } = review;
  const { cause } = review.ruling?.status ?? {};
  const warnings = (summary?.warnings ?? []).filter((text) => `${capital(text)}.` !== cause);
  if (summary?.cutShort) warnings.push("The solver stopped early, so later moves are not judged.");
  const refusal = rich(`The review stopped: ${problem}.`);
  return [
    heading(review),
    cause && h("p.lead", {}, rich(cause)),
    summary?.story?.map((sentence) => h("p.story", {}, rich(sentence))),
    problem && callout(refusal),
    !summary && !problem && progress("Reviewing", review.progress),
    turns.length > 0 && chart(review, undefined, seek),
    summary && decisions.length > 0 && account(summary),
    summary && review.isTable && playerRows(summary),
    summary && !decisions.length && h("p.empty", {}, "You have had no choice to judge yet."),
    decisions.length > 0 && [
      h("h2.label", {}, review.isTable ? "The table's choices" : "Your choices"),
      tally(decisions),
    ],
    moments(review, seek),
    summary && [luck(summary), !review.isTable && !review.game.kind && level(summary)],
    summary &&
      review.hasAnalysis &&
      !problem && [h("h2.label", {}, "The deal"), deal(review.analysis)],
    warnings.map((warning) => h("p.help", {}, rich(capital(warning)))),
  ];
}

/** @param {Review} review */
function heading({ game, ruling, turns }) {
  const { status } = ruling ?? {};
  const standing = status ? { ...status, enemy: status.board?.enemy } : game.standing;
  const facts = [titleOf(game), tableFacts(game)];
  if (ruling) facts.push(words.counted(turns.length, "move"));
  const result = standing?.result ?? `Unfinished, with ${standing?.enemiesDefeated ?? 0} defeated`;
  return h(
    "header.entry.outcome",
    {},
    resultMark(standing),
    h("span.lines", {}, h("h2", {}, result), h("small", {}, facts.join(" · "))),
  );
}

/** @param {Api.ReviewSummary} summary */
function account(summary) {
  const { luck = 0, levels, players = [] } = summary;
  const givenAway = players.reduce((sum, player) => sum + (player.givenAway ?? 0), 0);
  /** @param {string} name @param {string} text */
  const figure = (name, text, change = 0) => {
    const tone = Math.abs(change) >= 0.005 && (change > 0 ? "gain" : "loss");
    return h("div", {}, h("dt", {}, name), h("dd", { class: [tone] }, text));
  };
  const level = levels?.own === undefined ? "" : words.levelName(levels.own).toLowerCase();
  const yardstick = level ? `a ${level} player with no hints` : "a player who follows the hints";
  return [
    h(
      "dl.panel.figures",
      {},
      figure("Start", percent(summary.startProbability)),
      figure("Skill", points(-givenAway), -givenAway),
      figure("Luck", points(luck), luck),
      figure(
        isOver(summary) && !summary.cutShort ? "Result" : "Now",
        percent(summary.finalProbability),
      ),
    ),
    h(
      "p.help",
      {},
      `Start is the chance for ${yardstick}. Skill adds up the points that errors gave away, so 0 is the best. Luck is what the cards added or took.`,
    ),
  ];
}

/** @param {Api.ReviewSummary} summary */
function playerRows({ players = [] }) {
  const rows = players.map(({ name, givenAway = 0, estimatedLevel }) => {
    const level =
      estimatedLevel === undefined
        ? "No choice without a hint"
        : `Chose like a player who wins ${percent(estimatedLevel)} of games`;
    const lines = h("span.lines", {}, h("b", {}, name), h("small", {}, level));
    return h("li.entry", {}, lines, h("b.skill", {}, `Skill ${points(-givenAway)}`));
  });
  return [h("h2.label", {}, "Each player"), h("ul.panel.list", {}, rows)];
}

/** @param {Api.Decision[]} decisions */
function tally(decisions) {
  const cells = GRADES.map((grade) => {
    const count = decisions.filter((decision) => decision.grade === grade).length;
    const name = h("dt", {}, gradeMark(grade), capital(lastWord(grade)));
    return h("div", { class: [!count && "none"] }, name, h("dd", {}, count));
  });
  return h("dl.panel.tally", {}, cells);
}

/** It names no better move, so that each can still be looked for.
 * @param {Review} review @param {(turn: number) => void} seek */
function moments({ decisions, isTable, ruling }, seek) {
  const rows = decisions.filter(isNotable).map((decision) => {
    const { turn = 0, seat, grade, played = {} } = decision;
    const facts = [
      ...(isTable ? [words.seatName(seat, ruling?.record?.names)] : []),
      `Move ${turn + 1}`,
      gradeName(grade),
      ...(isError(decision) ? [costOf(decision)] : []),
    ];
    const lines = [h("b", {}, words.moveWords(played)), h("small", {}, facts.join(" · "))];
    const content = [gradeMark(grade), h("span.lines", {}, lines)];
    return h(
      "li",
      { key: turn },
      button("entry.moment", () => seek(turn), content),
    );
  });
  return rows.length > 0 && [h("h2.label", {}, "Key moments"), h("ul.panel.list", {}, rows)];
}

/** @param {Api.ReviewSummary} summary */
function luck({ luckByCause = {} }) {
  const causes = CAUSES.filter(([cause]) => Math.abs(luckByCause[cause] ?? 0) >= 0.005);
  const widest = Math.max(...causes.map(([cause]) => Math.abs(luckByCause[cause] ?? 0)));
  const rows = causes.map(([cause, name]) => {
    const change = luckByCause[cause] ?? 0;
    const bar = h("i", { vars: { share: Math.abs(change) / widest } });
    const tone = change > 0 ? "gain" : "loss";
    return [h("dt", {}, name), h("dd", { class: [tone] }, h("span", {}, bar), points(change))];
  });
  return (
    rows.length > 0 && [
      h("h2.label", {}, "Where the luck came from"),
      h("dl.panel.causes", {}, rows),
    ]
  );
}

/** @param {Api.ReviewSummary} summary */
function level({ estimatedLevel, estimatedLevelRange: { low = 0, high = 0 } = {} }) {
  if (estimatedLevel === undefined) return null;
  const [ownLevel, name] = words.nearestLevel(estimatedLevel);
  const adopt = () => {
    changeSettings({ ownLevel });
    showAgain();
  };
  const range = `${percent(low)} to ${percent(high)}`;
  const text = `You chose like a player who wins ${percent(estimatedLevel)} of games (${range}).`;
  return [
    h("h2.label", {}, "Your level"),
    h(
      "section.panel.finding",
      {},
      h("h3", {}, name),
      scale(estimatedLevel, { low, high }),
      h("p", {}, text),
      ownLevel !== settings().ownLevel && button("link", adopt, `Set my level to ${name}`),
    ),
  ];
}

/** @param {Api.Analysis} [analysis] */
function deal(analysis) {
  if (!analysis) return h("div.panel.thinking", { "aria-busy": true }, "Analysing the deal…");
  const { difficultyPercentile = 0, winRate, goldRate } = analysis.fairPlay ?? {};
  const { difficultyLow = 0, difficultyHigh = 0 } = analysis.fairPlay ?? {};
  const rates = `${percent(winRate?.value)} of its games on it, and Gold in ${percent(goldRate?.value)}`;
  return h(
    "section.panel.finding",
    {},
    analysis.fairPlay && [
      h("h3", {}, `Harder than ${Math.round(difficultyPercentile)}% of deals`),
      scale(difficultyPercentile / 100, { low: difficultyLow / 100, high: difficultyHigh / 100 }),
      h("p", {}, `Seeing only what you saw, the solver wins ${rates}.`),
    ],
    h("p", {}, bestMedal(analysis)),
    h("p.help", {}, rich((analysis.facts ?? []).join(" "))),
  );
}

/** @param {Api.Analysis} analysis */
function bestMedal({ verdict, medal, medalIsBest }) {
  if (verdict === "VERDICT_UNWINNABLE") return "Even with every card known, it cannot be won.";
  if (!medal) return "No win was found in the time, even with every card known.";
  const name = h("b", {}, capital(lastWord(medal)));
  return [`With every card known, the best medal ${medalIsBest ? "is" : "found is"} `, name, "."];
}
