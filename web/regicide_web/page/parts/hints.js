/** The solver's best moves. */

import { h } from "../core/dom.js";
import { searchFor, settings } from "../core/settings.js";
import { playersOf } from "../game/library.js";
import { judgingOf } from "../game/review.js";
import { sameMove } from "../game/selection.js";
import { pip } from "./cards.js";
import { capital, levelName, moveWords, nextWords, percent, rich } from "./words.js";

const MEDALS = /** @type {const} */ (["gold", "silver", "bronze"]);

/** What a game's chances are chances of. @param {SavedGame} game */
export function goalName(game) {
  return objectiveName(searchFor(game).objective);
}

/** @param {Api.Objective} [objective] */
export function objectiveName(objective) {
  if (objective === "OBJECTIVE_GOLD") return "Gold";
  return objective === "OBJECTIVE_SILVER" ? "Silver or better" : "a win";
}

/** @param {SavedGame} game @returns {Api.StreamRecommendRequest} */
export function hintQuestion(game) {
  const unaidedLevels = settings().ownLevel === null ? undefined : judgingOf(game).levels;
  return { ...searchFor(game), unaidedLevels, explain: true };
}

/** Who is taken to play from here on. @param {SavedGame} game @param {Api.RecommendResponse} advice */
function assumption(game, { headline, recommendations }) {
  const unaided = recommendations?.[0]?.unaidedProbability !== undefined;
  const { own, partners } = judgingOf(game).levels;
  const plays = partners === undefined ? "do too" : `play at ${levelName(partners)} level`;
  const others = playersOf(game) > 1 ? ` and the others ${plays}` : "";
  const alone = unaided
    ? ` “On your own” is your chance to win with no more hints, at ${levelName(own ?? null)} level.`
    : "";
  return `The chance of ${objectiveName(headline)}, if you keep following the hints${others}. Tap a move for more.${alone}`;
}

/**
 * @param {SavedGame} game
 * @param {Api.RecommendResponse | undefined} advice Absent while the solver thinks.
 * @param {Api.MoveReport[]} legalMoves
 * @param {Api.Move | undefined} selected
 * @param {(move: Api.Move) => void} select
 */
export function hintList(game, advice, legalMoves, selected, select) {
  const { recommendations = [], warnings = [], explanation, obvious } = advice ?? {};
  const reasons = sentencesOf(explanation?.reasons);
  const goal = capital(
    objectiveName(advice?.headline).replace("a ", "").replace(" or better", "+"),
  );
  const rows = recommendations.concat(obvious ?? []).map((each) => {
    const { move = {}, plannedDiscard = [], unaidedProbability: unaided } = each;
    const isOpen = sameMove(move, selected);
    const listed = legalMoves.find((report) => sameMove(report.move, move));
    const sentence = listed?.sentence ?? "has a card to spare, to make room for a draw";
    return h(
      "button.hint",
      { "aria-pressed": isOpen, onclick: () => select(move) },
      h(
        "span.what",
        {},
        moveWords(move),
        nextWords(move, game.record.names),
        each.tied && h("span.tag", {}, "as good"),
        each === obvious && h("span.tag", {}, "tempting"),
      ),
      h("b.chance", {}, h("small", {}, `${goal} `), percent(each.headlineProbability)),
      h(
        "small",
        {},
        rich(capital(sentence)),
        plannedDiscard.length > 0 && [" with", plannedDiscard.map((card) => [" ", pip(card)])],
      ),
      h("small.unaided", {}, isOpen && unaided !== undefined && `on your own ${percent(unaided)}`),
      isOpen && each.medals && medalBar(each.medals),
      sameMove(move, explanation?.move) && reasonList(reasons),
      isOpen && reasonList(sentencesOf(explanation?.drawbacks?.filter(isAbout(move)))),
    );
  });
  return h(
    "section.hints",
    { "aria-label": "Hints", "aria-busy": !advice },
    advice ? h("div.panel", {}, rows) : h("div.panel.thinking", {}, h("p", {}, "Thinking…")),
    advice && rows.length > 0 && h("p.help", {}, assumption(game, advice)),
    worthSaying(warnings).map((warning) => h("p.help", {}, rich(capital(warning)))),
  );
}

/** @param {{sentence?: string}[]} [told] */
function sentencesOf(told = []) {
  return told.map(({ sentence = "" }) => sentence);
}

/** @param {Api.Move} move */
function isAbout(move) {
  return (/** @type {Api.Drawback} */ drawback) => sameMove(drawback.move, move);
}

/** The form for joining a game has already shown what a field left alone would be.
 * @param {string[]} [warnings] */
export function worthSaying(warnings = []) {
  return warnings.filter((text) => !text.startsWith("assuming that"));
}

/** @param {string[]} [reasons] */
export function reasonList(reasons = []) {
  return reasons.map((reason) => h("span.reason", {}, rich(capital(reason))));
}

/** Those that are still in reach. @param {Api.MedalChances} medals */
export function medalBar(medals) {
  const figures = MEDALS.filter((name) => medals[name]).map((name) =>
    h("span", { class: [name] }, h("i"), `${capital(name)} ${percent(medals[name])} `),
  );
  return h("span.medals", {}, figures);
}
