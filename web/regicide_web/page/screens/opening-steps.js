/** What is asked at each step of a game's start: the cards, and how far the game has come. */

import { JESTER, RANKS, rankName, rankOf, without } from "../parts/cards.js";
import { choice } from "../parts/controls.js";
import { toggled } from "../parts/picker.js";
import { counted } from "../parts/words.js";

/** @typedef {import("./opening.js").OpeningScreen} OpeningScreen */
/** @typedef {(screen: OpeningScreen, setup: Api.GetSetupResponse) => Omit<DockPlan, "tools">} Step */

const ORDINALS = ["First", "Second", "Third", "Last"];

/** @type {Record<NonNullable<SavedGame["opening"]>, Step>} */
export const STEPS = {
  hand: handStep,
  enemy: enemyStep,
  "join-enemy": enemyStep,
  "join-hand": handStep,
  "join-played": playedStep,
  "join-fallen": fallenStep,
  "join-table": tableStep,
};

/** @type {Step} */
function tableStep(screen) {
  const { table = [], damage } = screen.position;
  const lacksHealth = !damage && table.some((card) => card !== JESTER);
  return {
    prompt: lacksHealth ? "Set the health that it has left" : "Set the table as it stands",
    primary: { label: "Start", run: !screen.refusal && !lacksHealth && (() => screen.finish()) },
  };
}

/** Those that are out of the castle, or may be. @param {string} enemy @param {Api.GetSetupResponse} setup */
function cardsInPlay(enemy, { tavern = [], enemies = [] }) {
  const place = (/** @type {string} */ card) => RANKS.indexOf(rankOf(card));
  const royals = enemies.map(({ card = "" }) => card).filter((card) => place(card) <= place(enemy));
  return [...tavern, ...without(royals, [enemy])];
}

/** @type {Step} */
function handStep(screen, setup) {
  const { hand = [], enemy = "", table } = screen.position;
  const { isJoining } = screen;
  const limit = setup.rules?.handLimit ?? 0;
  const next = isJoining ? "join-played" : "enemy";
  /** @param {string} card @param {boolean} wasChosen */
  const tap = (card, wasChosen) => {
    const held = toggled(hand, card, wasChosen);
    if (held.length > limit) return;
    screen.enter({ hand: held }, held.length < limit ? {} : { opening: next });
  };
  const prompt = isJoining
    ? "The cards in your hand"
    : `The ${counted(limit, "card")} you were dealt`;
  const cards = isJoining ? without(cardsInPlay(enemy, setup), table) : (setup.tavern ?? []);
  const done = {
    label: `I hold ${counted(hand.length, "card")}`,
    run: () => screen.enter({ hand }, { opening: next }),
  };
  return {
    prompt,
    note: "Tap each one.",
    offer: { label: prompt, cards, chosen: hand, tap },
    primary: isJoining ? done : { label: `${counted(limit - hand.length, "card")} to go` },
  };
}

/** @type {Step} */
function enemyStep(screen, setup) {
  const { isJoining, position } = screen;
  const { enemies = [], firstEnemies = [] } = setup;
  const prompt = isJoining ? "The enemy" : "The first enemy";
  const cards = isJoining ? enemies.map(({ card = "" }) => card) : firstEnemies;
  const tap = (/** @type {string} */ enemy) => {
    if (!isJoining) return screen.enter({ enemy }, { opening: undefined });
    const possible = (/** @type {string} */ card) => cardsInPlay(enemy, setup).includes(card);
    const kept = { hand: position.hand?.filter(possible), table: position.table?.filter(possible) };
    const anew = enemy !== position.enemy && { ...kept, damage: undefined, defeated: undefined };
    screen.enter({ enemy, ...anew }, { opening: "join-hand" });
  };
  return {
    prompt,
    note: "Tap the one that is face up.",
    offer: { label: prompt, cards, chosen: [], tap },
    primary: { label: "1 card to go" },
  };
}

/** @type {Step} */
function playedStep(screen, setup) {
  const { hand, enemy = "", table = [] } = screen.position;
  const prompt = `The cards played against ${enemy}`;
  /** @param {string} card @param {boolean} wasChosen */
  const tap = (card, wasChosen) => screen.enter({ table: toggled(table, card, wasChosen) });
  return {
    prompt,
    note: "They are still on the table, and not in the discard pile.",
    offer: {
      label: "Cards played",
      cards: without(cardsInPlay(enemy, setup), hand),
      chosen: table,
      tap,
    },
    primary: {
      label: table.length ? `${counted(table.length, "card")} played` : "None played yet",
      run: () => screen.enter({}, { opening: "join-fallen" }),
    },
  };
}

/** How many of the enemy's rank have fallen has to be said. Which they are may be left to a guess.
 * @type {Step} */
function fallenStep(screen, setup) {
  const { hand = [], table = [], enemy = "", defeated } = screen.position;
  const { guessed } = screen.game;
  const others = cardsInPlay(enemy, setup).filter((card) => rankOf(card) === rankOf(enemy));
  const seen = others.filter((card) => hand.includes(card) || table.includes(card));
  const { count: said = defeated?.length, named: tapped = guessed ? [] : (defeated ?? []) } =
    screen.fallen;
  const named = [...new Set([...seen, ...tapped])];
  const count = said === undefined ? undefined : Math.max(said, named.length);
  const set = (/** @type {OpeningScreen["fallen"]} */ fallen) => {
    screen.fallen = fallen;
    screen.update();
  };
  const choose = (/** @type {number | undefined} */ to = 0) =>
    set({ count: to, named: to < named.length ? [] : named });
  /** @param {string} card @param {boolean} wasChosen */
  const tap = (card, wasChosen) =>
    set({ count: count ?? 0, named: toggled(named, card, wasChosen) });
  const go = () => {
    const all = [...named, ...without(others, named)].slice(0, count);
    const isGuess = named.length < all.length && all.length < others.length;
    screen.enter({ defeated: all }, { opening: "join-table", guessed: isGuess || undefined });
  };
  const rank = rankName(enemy);
  const places = ORDINALS.map((word, at) => /** @type {const} */ ([at, word])).slice(seen.length);
  return {
    prompt: `Which ${rank} is ${enemy}?`,
    note: `Tap the ${rank}s that fell before it, if you remember.`,
    offer: { label: "Already defeated", cards: others, chosen: named, tap },
    extra: choice(`Its place among the ${rank}s`, places, count, choose),
    primary: { label: "Next", run: count !== undefined && go },
  };
}
