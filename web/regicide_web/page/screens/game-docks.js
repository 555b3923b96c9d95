/** What the game screen asks for at each moment, from the referee's ruling alone. */

import { h } from "../core/dom.js";
import { go } from "../core/screen.js";
import { isOver, isPassed } from "../game/library.js";
import { sameMove } from "../game/selection.js";
import { without } from "../parts/cards.js";
import { frozen, trailTools } from "../parts/dock.js";
import { choosing, moveTools } from "../parts/moves.js";
import { shownHand, toggled } from "../parts/picker.js";
import { shareGame, shareResult } from "../parts/sharing.js";
import { capital, counted, moveWords, nextWords, rich, seatName } from "../parts/words.js";
import { coverPlan } from "./game-cover.js";
import { lessonPlan } from "./game-lesson.js";
import { askToEnd } from "./game-sheets.js";

/** @typedef {import("./game.js").GameScreen} GameScreen */

/** @param {GameScreen} screen @returns {DockPlan} */
export function planFor(screen) {
  const { session, status } = screen;
  if (!session.ruling || session.problem) return idlePlan(screen);
  if (status.needs?.kind === "FACT_KIND_DRAWN" && !screen.healing) return drawPlan(screen);
  const plan = settledPlan(screen);
  return session.pending ? frozen(plan) : plan;
}

/** @param {GameScreen} screen */
function settledPlan(screen) {
  const { status, session, lesson } = screen;
  if (session.awaitsBots) return botPlan(screen);
  if (session.isCovered) return coverPlan(screen, undoTools(screen));
  if (lesson?.move) return lessonPlan(ownPlan(screen), lesson.move, screen.selection.move);
  if (screen.watching !== undefined) return watchPlan(screen, screen.watching);
  if (screen.healing) return healPlan(screen, screen.healing);
  if (status.needs) return revealPlan(screen);
  if (isOver(status)) return endPlan(screen);
  return status.seat ? partnerPlan(screen) : ownPlan(screen);
}

/** @param {GameScreen} screen */
function undoTools({ session }) {
  return trailTools(session.trail, session.canUndo && (() => session.undo()), () => session.redo());
}

/** @param {GameScreen} screen @returns {DockPlan} */
function idlePlan(screen) {
  const prompt = screen.session.problem ? "Stopped" : "Starting the solver…";
  return { prompt, tools: [...undoTools(screen)], primary: { label: "Play" } };
}

/** @param {GameScreen} screen @returns {DockPlan} */
function botPlan(screen) {
  const { status, session, names } = screen;
  return {
    prompt: `${seatName(status.seat, names)} is thinking…`,
    offer: session.isCovered ? undefined : shownHand(status.state),
    tools: undoTools(screen),
    primary: { label: "Play" },
  };
}

/** @param {GameScreen} screen @returns {DockPlan} */
function ownPlan(screen) {
  const { session, selection, hint } = screen;
  const { legalMoves = [], state = {}, board = {} } = screen.status;
  const { deal, record, hints } = session.game;
  const justMade = (deal?.moves ?? record.turns?.map(({ move }) => move))?.[screen.turns.length];
  const plan = choosing(screen, "Your hand", without(state.hand ?? [], justMade?.cards), (move) =>
    screen.make(move),
  );
  const best = hint?.advice?.recommendations?.[0]?.move;
  const only = legalMoves.length === 1 ? legalMoves[0]?.move : undefined;
  const ready = selection.move || session.pending ? undefined : (best ?? only);
  const readyReport = legalMoves.find(({ move }) => sameMove(move, ready));
  const asked = state.phase === "PHASE_DISCARD" ? `discard to pay ${board.attack}` : "your play";
  return {
    ...plan,
    prompt: isPassed(session.game) ? `${seatName(0, screen.names)}, ${asked}` : capital(asked),
    note: ready ? rich(capital(readyReport?.sentence ?? "")) : plan.note,
    refused: ready ? readyReport?.forcesJester : plan.refused,
    // It keeps the focus, or one more Enter would make the owner's move.
    aside: screen.hasWatched && !selection.move ? { label: "Next move" } : undefined,
    offer: { ...plan.offer, marked: best?.cards },
    tools: [
      ...undoTools(screen),
      hints === "asked" && {
        icon: "hint",
        label: "Hint",
        key: "h",
        run: () => screen.askForHint(),
      },
      ...moveTools(screen),
    ],
    primary: ready
      ? { label: [moveWords(ready), nextWords(ready, screen.names)], run: () => screen.make(ready) }
      : plan.primary,
  };
}

/** @param {GameScreen} screen @returns {DockPlan} */
function partnerPlan(screen) {
  const { seat, state, board, partnerOptions = {} } = screen.status;
  const paying = state?.phase === "PHASE_DISCARD";
  const name = seatName(seat, screen.names);
  const prompt = `${name} ${paying ? `discards to pay ${board?.attack}` : "plays"}`;
  const { candidates = [] } = partnerOptions;
  // With hints off, the cards on offer must not count the partner's hand for the player.
  const unseen = screen.session.game.hints === "off" ? faceDown(state) : [];
  const cards = [...candidates, ...without(unseen, candidates)];
  const concede = () => askToEnd(screen, `${name} cannot pay?`);
  return {
    ...choosing(screen, prompt, cards, (move) => screen.session.move(move, false)),
    prompt,
    picking: true,
    tools: [
      ...undoTools(screen),
      ...moveTools(screen),
      partnerOptions.mayLose && { icon: "lost", label: "Cannot pay", run: concede },
    ],
  };
}

/** @param {Api.GameState} [state] */
function faceDown({ tavern = [], partners = [] } = {}) {
  return [
    ...tavern.map(({ cards }) => cards),
    ...partners.map(({ knownCards }) => knownCards),
  ].flatMap((cards) => cards ?? []);
}

/** Each tap is an entry, and need not wait for the ruling on the one before.
 * @param {GameScreen} screen @returns {DockPlan} */
function drawPlan(screen) {
  const { session, drawable } = screen;
  const { count = 0, known = [], candidates = [], prompt = "" } = screen.status.needs ?? {};
  const turns = session.game.record.turns ?? [];
  const named = turns.at(-1)?.drawn ?? [];
  const unruled = without(named, known);
  const left = count - unruled.length;
  /** @param {string} card @param {boolean} wasChosen */
  const tap = (card, wasChosen) => session.note({ drawn: toggled(named, card, wasChosen) });
  const barred = drawable.filter((card) => !candidates.includes(card));
  const plan = {
    prompt,
    note: count + known.length > 1 ? "Tap each one." : "Tap it.",
    offer: {
      label: "Cards you may have drawn",
      cards: drawable,
      chosen: [...known, ...unruled],
      barred,
      tap,
    },
    picking: true,
    tools: [...undoTools(screen)],
    primary: { label: `${counted(left, "card")} to go` },
  };
  return left > 0 && turns.length === screen.turns.length ? plan : frozen(plan);
}

/** @param {GameScreen} screen @returns {DockPlan} */
function revealPlan(screen) {
  const { session } = screen;
  const { prompt = "", candidates: cards = [] } = screen.status.needs ?? {};
  const named = session.game.record.turns?.at(-1)?.revealed;
  const tap = (/** @type {string} */ revealed) => session.note({ revealed });
  return {
    prompt,
    note: "Tap the one that you turned up.",
    offer: { label: prompt, cards, chosen: named ? [named] : [], tap },
    picking: true,
    tools: [...undoTools(screen)],
    primary: { label: "1 card to go" },
  };
}

/** Nobody sees the healed cards, but those that stayed behind may tell which they are.
 * @param {GameScreen} screen @param {NonNullable<GameScreen["healing"]>} healing @returns {DockPlan} */
function healPlan(screen, { cards, stayed }) {
  const fact = screen.status.optionalFact ?? {};
  const { count = 0, candidates = [], othersStayed } = fact;
  const wanted = stayed ? candidates.length - count : count;
  const left = wanted - cards.length;
  const set = (/** @type {GameScreen["healing"]} */ healing) => {
    screen.healing = healing;
    screen.update();
  };
  /** @param {string} card @param {boolean} wasChosen */
  const tap = (card, wasChosen) => {
    if (wasChosen || left > 0) set({ cards: toggled(cards, card, wasChosen), stayed });
  };
  const save = () => screen.session.note({ healed: stayed ? without(candidates, cards) : cards });
  const prompt = stayed
    ? `The ${counted(wanted, "card")} still in the discard pile`
    : (fact.prompt ?? "");
  const swap = () => set({ cards: [], stayed: !stayed });
  return {
    prompt,
    note: othersStayed
      ? "Naming them sharpens the hints."
      : "Name them only if you saw which they were.",
    offer: { label: prompt, cards: candidates, chosen: cards, tap },
    picking: true,
    tools: [
      { icon: "back", label: "Skip", run: () => set(undefined) },
      othersStayed && { icon: "swap", label: stayed ? "Gone" : "Stayed", run: swap },
    ],
    primary: left > 0 ? { label: `${counted(left, "card")} to go` } : { label: "Save", run: save },
    clear: () => set(undefined),
  };
}

/** @param {GameScreen} screen @param {number} turn @returns {DockPlan} */
function watchPlan(screen, turn) {
  const { seat, state } = screen.scene;
  return {
    prompt: `${seatName(seat, screen.names)} ${state?.phase === "PHASE_DISCARD" ? "has to pay" : "is to play"}`,
    offer: shownHand(state),
    tools: [
      ...undoTools(screen),
      { icon: "skip", label: "Skip", key: "s", run: () => screen.watch() },
    ],
    aside: { label: "Next move", key: "arrowright", run: () => screen.watch(turn + 1) },
    primary: { label: "Play" },
  };
}

/** @param {GameScreen} screen @returns {DockPlan} */
function endPlan(screen) {
  const { game } = screen.session;
  const share = game.deal?.daily && !game.kind ? shareResult : shareGame;
  const again = isPassed(game) ? "/pass" : game.deal ? "/play" : "/table";
  return {
    prompt: screen.status.result ?? "",
    note: h("span", {}, "The review shows what was luck, and what was skill."),
    offer: screen.status.cause ? shownHand(screen.status.state) : undefined,
    tools: [
      ...undoTools(screen),
      { icon: "share", label: "Share", run: () => share(game) },
      { icon: "plus", label: "New", key: "n", run: () => go(again) },
    ],
    primary: { label: "Review", run: () => go(`/review/${game.id}`) },
  };
}
