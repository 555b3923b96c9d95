/** The Regicide solver, for a browser or Node. Requests and replies are the JSON of the HTTP API. */

import answers from "./solver/answers.js";
import { Thread } from "./solver/thread.js";

/** With stack switching, a search can pause for another call, and one worker is enough. */
const CAN_PAUSE = "Suspending" in (globalThis.WebAssembly ?? {});

/**
 * @typedef {{onProgress?: (share: number) => void, preload?: boolean}} LoadOptions
 * @typedef {AbortSignal | {signal?: AbortSignal}} Stop
 */

export class RegicideError extends Error {
  /** @param {{code: string, message: string}} error */
  constructor({ code, message }) {
    super(message);
    this.name = "RegicideError";
    this.code = code;
  }
}

/** Starts the solver in a worker, and resolves once it can answer. @param {LoadOptions} [options] */
export async function load(options) {
  const regicide = new Regicide(options);
  await regicide.start();
  return regicide;
}

export class Regicide {
  #searches;
  #referee;

  /** @param {LoadOptions} [options] */
  constructor({ onProgress, preload = false } = {}) {
    this.#searches = new Thread(preload, onProgress);
    this.#referee = CAN_PAUSE ? this.#searches : new Thread(false, onProgress);
  }

  async start() {
    // One at a time, so that the second finds the download in the browser's cache.
    for (const thread of [this.#referee, this.#searches]) {
      for await (const line of thread.send()) replyIn(line);
    }
  }

  /**
   * @template {keyof Api.Calls} Method
   * @param {Method} method
   * @param {Api.Calls[Method]["request"]} [request]
   * @param {Stop} [signal]
   * @returns {Promise<Api.Calls[Method]["response"]>}
   */
  async call(method, request = {}, signal = undefined) {
    let last;
    for await (const reply of this.#replies(method, request, signal)) last = reply;
    return last;
  }

  /**
   * Leaving the loop stops the work.
   * @template {keyof Api.Streams} Method
   * @param {Method} method
   * @param {Api.Streams[Method]["request"]} [request]
   * @param {Stop} [signal]
   * @returns {AsyncGenerator<Api.Streams[Method]["response"], void>}
   */
  stream(method, request = {}, signal = undefined) {
    return this.#replies(method, request, signal);
  }

  /** Frees the solver's memory, and ends its calls. A later call starts it again. */
  close() {
    this.#searches.close();
    this.#referee.close();
  }

  /** @param {string} method @param {unknown} request @param {Stop | undefined} stop */
  async *#replies(method, request, stop) {
    const signal = stop instanceof AbortSignal ? stop : stop?.signal;
    const text = JSON.stringify(request);
    const known = answers.get(`${method} ${text}`);
    const thread = method.startsWith("GameService/") ? this.#referee : this.#searches;
    signal?.throwIfAborted();
    for await (const line of known ? [known] : thread.send(method, text, signal)) {
      yield replyIn(line);
    }
  }
}

/** @param {string} line */
function replyIn(line) {
  const { reply, error } = JSON.parse(line);
  if (error) throw new RegicideError(error);
  return reply;
}
