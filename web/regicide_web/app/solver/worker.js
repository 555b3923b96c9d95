/** Answers the calls that thread.js sends. They take turns, a few milliseconds each. */

import { DownloadError, Downloads } from "./packs.js";
import { Python } from "./python.js";
import { forgetSnapshot } from "./snapshot.js";

if (!("WorkerGlobalScope" in globalThis)) await import("./node.js");

const CAN_PAUSE = "Suspending" in (globalThis.WebAssembly ?? {});
const REPORT_MILLIS = 500;
/** The share of the start that is shown as downloading. The rest is Python's own start. */
const DOWNLOAD_SHARE = 0.95;

const downloads = new Downloads((share) =>
  postMessage({ share: python.bridge ? share : share * DOWNLOAD_SHARE }),
);
export const python = new Python(downloads);
/** The calls that somebody waits for. @type {Set<number>} */
const wanted = new Set();
let running = 0;
/** @type {Promise<void> | undefined} */
let started;

addEventListener("message", ({ data: { id, method, request, cancel, preload } }) => {
  if (cancel) return wanted.delete(cancel);
  wanted.add(id);
  started ??= python
    .start(preload)
    .then(() => postMessage({ isRunning: true, share: downloads.share }));
  serve(id, method, request, started);
});
setInterval(() => running && postMessage({}), REPORT_MILLIS);

/** @param {number} id @param {string} method @param {string} request @param {Promise<void>} start */
async function serve(id, method, request, start) {
  running++;
  try {
    await start;
    if (method !== undefined) await answer(id, method, request);
    postMessage({ id });
  } catch (error) {
    const [code, { message }] = ["unavailable", /** @type {Error} */ (error)];
    if (!python.bridge && started === start) started = undefined;
    // Any other error may have left Python's memory in any state, so the worker is replaced.
    if (error instanceof DownloadError) {
      postMessage({ id, line: JSON.stringify({ error: { code, message } }) });
    } else {
      await forgetSnapshot();
      postMessage({ fault: { code, message } });
    }
  } finally {
    wanted.delete(id);
    if (--running === 0) python.tidy();
  }
}

/**
 * A call that lacks a file begins again once it is here. Replies that were sent are not repeated,
 * but the last one always is sent.
 * @param {number} id @param {string} method @param {string} request
 */
async function answer(id, method, request) {
  const added = new Set();
  for (let sent = 0; wanted.has(id); ) {
    let [count, unsent, missing] = [0, "", ""];
    for await (const line of lines(id, method, request)) {
      if (line.startsWith('{"missing"')) missing = JSON.parse(line).missing;
      else if (++count <= sent) unsent = line;
      else {
        [sent, unsent] = [count, ""];
        postMessage({ id, line });
      }
    }
    if (!missing) return void (unsent && postMessage({ id, line: unsent }));
    if (added.has(missing)) throw new Error(`${missing} cannot be read`);
    await python.add(missing);
    added.add(missing);
  }
}

/** @param {number} id @param {string} method @param {string} request @returns {AsyncGenerator<string>} */
async function* lines(id, method, request) {
  let reported = performance.now();
  const poll = () => {
    if (CAN_PAUSE) return turn().then(() => !wanted.has(id));
    if (performance.now() > reported + REPORT_MILLIS) {
      reported = performance.now();
      postMessage({ busy: id });
    }
    return false;
  };
  const call = python.bridge.Call(method, request, poll);
  const { step } = call;
  try {
    while (wanted.has(id)) {
      const line = CAN_PAUSE ? await step.callPromising() : step();
      if (!line) return;
      yield line;
      await turn();
    }
  } finally {
    call.close();
    call.destroy();
  }
}

/** @type {((value?: unknown) => void)[]} */
const waiting = [];
const { port1, port2 } = new MessageChannel();
port2.onmessage = () => waiting.shift()?.();

/**
 * Lets messages in, and other calls run. A timer would be delayed by 4 ms, and Node would serve
 * the channel a thousand times before it looked at another.
 */
function turn() {
  if ("setImmediate" in globalThis)
    return new Promise(/** @type {any} */ (globalThis).setImmediate);
  port1.postMessage(null);
  return new Promise((resolve) => waiting.push(resolve));
}
