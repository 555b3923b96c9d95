/** Takes the place of the page's own transport in an exported site: the service runs in a worker. */

import { Regicide, RegicideError } from "../regicide.js";
import { h } from "./dom.js";
import { keepOffline } from "./offline.js";
import { notice } from "./overlays.js";
import { Refusal } from "./refusal.js";

const RETRY_MILLIS = 1000;
/** A count of simulations also gets this much time, so that a slow phone answers too. */
const MILLIS_A_SIMULATION = { hint: 1 / 10, other: 1 / 20 };
const LEAST_MILLIS = 100;
/** The files for flight mode wait for the first hint, but no longer than this after the start. */
const HINT_FIRST_MILLIS = 20_000;

const KEPT = "Your games are kept in this browser.";
/** @type {Record<string, string[]>} */
const WAITS = {
  unavailable: ["The solver could not be loaded.", `Are you online? ${KEPT} Trying again…`],
  unsupported: ["This browser cannot run the solver.", `Update it, or try another. ${KEPT}`],
};

/** @type {DeviceState} */
const state = { loading: 0, offline: false };
/** @type {Set<(state: DeviceState) => void>} */
const listeners = new Set();
const regicide = new Regicide({
  preload: true,
  onProgress: (share) => change({ loading: share < 1 ? share : undefined }),
});
let storeForFlightMode = () => {};

export const onDevice = true;

/** Only a server has one. */
export function takeToken() {}

export function connect() {
  const goAhead = new Promise((resolve) => (storeForFlightMode = () => resolve(undefined)));
  keepOffline(goAhead, () => change({ offline: true }));
  addEventListener("appinstalled", storeForFlightMode);
  const delay = matchMedia("(display-mode: standalone)").matches ? 0 : HINT_FIRST_MILLIS;
  persist(new AbortController().signal, () => regicide.start()).then(() =>
    setTimeout(storeForFlightMode, delay),
  );
}

/** @param {(state: DeviceState) => void} listener */
export function watchDevice(listener) {
  listeners.add(listener);
  listener({ ...state });
}

/** @param {any} method @param {any} request @param {AbortSignal} signal */
export function call(method, request, signal) {
  return persist(signal, () => regicide.call(method, inTime(method, request), signal));
}

/**
 * @param {any} method @param {any} request @param {AbortSignal} signal
 * @param {(responses: any[]) => void} onProgress
 */
export async function stream(method, request, signal, onProgress) {
  await persist(signal, async () => {
    /** @type {unknown[]} */
    const responses = [];
    for await (const response of regicide.stream(method, inTime(method, request), signal)) {
      responses.push(response);
      onProgress(responses);
    }
  });
  storeForFlightMode();
}

/** @param {Partial<DeviceState>} changes */
function change(changes) {
  Object.assign(state, changes);
  for (const listener of listeners) listener({ ...state });
}

/** @param {string} method @param {{limit?: Api.Limit}} request */
function inTime(method, request) {
  const { simulations, millis } = request.limit ?? {};
  if (!simulations || millis !== undefined) return request;
  const rate = MILLIS_A_SIMULATION[method.endsWith("Recommend") ? "hint" : "other"];
  const most = Math.max(Math.ceil(simulations * rate), LEAST_MILLIS);
  return { ...request, limit: { simulations, millis: most } };
}

/**
 * Sends again until the solver answers, so that no move is taken back for want of one.
 * @template T @param {AbortSignal} signal @param {() => Promise<T>} send
 */
async function persist(signal, send) {
  for (let tries = 1; ; tries++) {
    try {
      const answer = await send();
      signal.throwIfAborted();
      if (tries > 1) notice("solver");
      return answer;
    } catch (error) {
      if (signal.aborted && tries > 1) notice("solver");
      if (!(error instanceof RegicideError)) throw error;
      const [title, detail] = WAITS[error.code] ?? [];
      if (!title) throw new Refusal(error);
      notice("solver", h("p", {}, h("strong", {}, title), " ", detail));
      if (error.code === "unsupported") {
        change({ loading: undefined });
        await new Promise(() => {});
      }
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLIS));
  }
}
