/** A solo game on regicide.js. It holds no rule: the service deals, referees and advises. */

import { load } from "../regicide.js";

const regicide = await load({
  onProgress: (share) => show("#hint", `Downloading: ${Math.round(100 * share)}%`),
});
const seed = new URLSearchParams(location.search).get("deal") ?? String(Date.now());
let hinting = new AbortController();

/** @param {Api.Move[]} moves All so far, since the service keeps nothing between calls. */
async function play(moves) {
  hinting.abort();
  hinting = new AbortController();
  const { signal } = hinting;
  show("#hint", "");
  show("#moves");
  const { record, status = {} } = await regicide.call("GameService/PlayGame", {
    deal: { seed },
    moves,
  });
  const { board, state, result, legalMoves = [] } = status;
  show("h1", result ?? `${board?.enemy}: health ${board?.health}, attack ${board?.attack ?? 0}`);
  show("#hand", `Your hand: ${state?.hand?.join(" ") ?? "empty"}`);
  const buttons = legalMoves.map(({ move = {}, sentence }) =>
    Object.assign(document.createElement("button"), {
      textContent: `${nameOf(move)}: ${sentence}`,
      onclick: () => play([...moves, move]),
    }),
  );
  show("#moves", ...buttons);
  if (!result)
    hint(record, signal).catch((error) => signal.aborted || show("#hint", error.message));
}

/** @param {Api.GameRecord | undefined} record @param {AbortSignal} signal */
async function hint(record, signal) {
  const request = { record, limit: { millis: 500 } };
  for await (const advice of regicide.stream("SolverService/StreamRecommend", request, signal)) {
    const { move = {}, winProbability = 0 } = advice.recommendations?.[0] ?? {};
    show("#hint", `Hint: ${nameOf(move)}, ${(100 * winProbability).toFixed(1)}% to win`);
  }
}

/** @param {Api.Move} move */
function nameOf({ kind, cards = [] }) {
  return [kind?.replace("MOVE_KIND_", "").replace("_", " ").toLowerCase(), ...cards].join(" ");
}

/** @param {string} selector @param {(string | Node)[]} content */
function show(selector, ...content) {
  document.querySelector(selector)?.replaceChildren(...content);
}

await play([]);
