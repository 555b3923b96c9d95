/** The public API, whether a server answers it or a worker on this device. */

import { stream } from "./transport.js";

export { onRefusal, Refusal } from "./refusal.js";
export { call, connect, onDevice, stream, takeToken, watchDevice } from "./transport.js";

/**
 * The solver's advice. As a stream, a long search shows that it is alive.
 * @param {Api.StreamRecommendRequest} request
 * @param {AbortSignal} signal
 * @returns {Promise<Api.RecommendResponse>}
 */
export async function recommend(request, signal) {
  let advice;
  await stream("SolverService/StreamRecommend", request, signal, (responses) => {
    advice = responses.at(-1);
  });
  return advice ?? {};
}
