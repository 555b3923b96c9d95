/**
 * Reaches the server over Connect's JSON protocol. A call waits, and says so, while it is away.
 * An exported site has app/core/transport.js in this file's place.
 */

import { h } from "./dom.js";
import { notice } from "./overlays.js";
import { Refusal } from "./refusal.js";
import { read, write } from "./storage.js";

const RETRY_MILLIS = 1000;
/** A call that takes longer has the server's health looked at. */
const SLOW_MILLIS = 1000;
const HEALTH_MILLIS = 8000;
/** A call that is silent for this long is sent again, and then given twice as long. */
const CALL_SILENCE_MILLIS = 15_000;
const STREAM_SILENCE_MILLIS = 60_000;
const ENVELOPE_BYTES = 5;
const END_OF_STREAM = 2;
const NOT_SERVING = 503;
/** The API's limit. The server refuses more with the code that also means "busy". */
const MAX_REQUEST_BYTES = 256 * 1024;

const KEPT = "Your games are kept in this browser.";
/** The failures that pass with time, and what to say meanwhile. @type {Record<string, string[]>} */
const WAITS = {
  unreachable: ["The server is out of reach.", `${KEPT} Trying again…`],
  unavailable: ["The solver is getting ready.", "Trying again…"],
  resource_exhausted: ["The server is busy.", "Trying again…"],
  unauthenticated: ["Scan the QR code that the server shows.", `It is new at each start. ${KEPT}`],
};

/** @param {string} topic @param {string} [code] One that is no wait clears the notice. */
function explain(topic, code = "") {
  const [title, detail] = WAITS[code] ?? [];
  notice(topic, title && h("p", {}, h("strong", {}, title), " ", detail));
}

function pause(millis = RETRY_MILLIS) {
  return new Promise((resolve) => setTimeout(resolve, millis));
}

/** @type {boolean} */
export const onDevice = false;

/** @param {(state: DeviceState) => void} _listener */
export function watchDevice(_listener) {}

export function connect() {
  watchHealth();
}

let isWatching = false;

/** Says that the server is away or starting, for as long as it is. */
async function watchHealth() {
  if (isWatching) return;
  isWatching = true;
  while (isWatching) {
    const options = { signal: AbortSignal.timeout(HEALTH_MILLIS) };
    const health = await fetch("healthz", options).catch(() => undefined);
    isWatching = !health?.ok;
    const fault = health?.status === NOT_SERVING ? "unavailable" : "unreachable";
    explain("health", isWatching ? fault : undefined);
    if (isWatching) await pause();
  }
}

/** The QR code's address carries the token after the "#", which browsers send to nobody. */
export function takeToken() {
  const token = /^#token=([\w-]+)$/.exec(location.hash)?.[1];
  if (!token) return;
  write("token", token);
  history.replaceState(null, "", "#/");
}

/**
 * @template {keyof Api.Calls} Method
 * @param {Method} method
 * @param {Api.Calls[Method]["request"]} request
 * @param {AbortSignal} signal Once it has aborted, the call never gives an answer.
 * @returns {Promise<Api.Calls[Method]["response"]>}
 */
export function call(method, request, signal) {
  const body = new Blob([JSON.stringify(request)]);
  return persist(signal, CALL_SILENCE_MILLIS, async (attempt) => {
    const response = await post(method, "application/json", body, attempt);
    return response.json();
  });
}

/**
 * @template {keyof Api.Streams} Method
 * @param {Method} method
 * @param {Api.Streams[Method]["request"]} request
 * @param {AbortSignal} signal
 * @param {(responses: Api.Streams[Method]["response"][]) => void} onProgress Gets all so far.
 * @returns {Promise<void>}
 */
export function stream(method, request, signal, onProgress) {
  const message = new TextEncoder().encode(JSON.stringify(request));
  const envelope = new DataView(new ArrayBuffer(ENVELOPE_BYTES));
  envelope.setUint32(1, message.length);
  const body = new Blob([envelope, message]);
  return persist(signal, STREAM_SILENCE_MILLIS, async (attempt, heard) => {
    const response = await post(method, "application/connect+json", body, attempt);
    /** @type {Api.Streams[Method]["response"][]} */
    const responses = [];
    for await (const { flags, value } of envelopes(response)) {
      signal.throwIfAborted();
      if (flags & END_OF_STREAM) {
        if (value.error) throw new Refusal(value.error);
        return;
      }
      heard();
      responses.push(value);
      queueMicrotask(() => onProgress(responses)); // So that its errors are not the network's.
    }
    throw new Refusal({ code: "unreachable" });
  });
}

/**
 * @template T
 * @param {AbortSignal} signal
 * @param {number} silenceMillis
 * @param {(attempt: AbortSignal, heard: () => void) => Promise<T>} send
 */
async function persist(signal, silenceMillis, send) {
  await pause(0); // The tap that asked is drawn first.
  for (let patience = silenceMillis; ; ) {
    signal.throwIfAborted();
    const attempt = new AbortController();
    const giveUp = () => attempt.abort();
    let timer = setTimeout(giveUp, patience);
    const slow = setTimeout(watchHealth, SLOW_MILLIS);
    const heard = () => {
      explain("call");
      clearTimeout(timer);
      timer = setTimeout(giveUp, patience);
    };
    signal.addEventListener("abort", giveUp);
    try {
      const answer = await send(attempt.signal, heard);
      signal.throwIfAborted();
      explain("call");
      return answer;
    } catch (error) {
      signal.throwIfAborted();
      if (attempt.signal.aborted) patience *= 2;
      const code = error instanceof Refusal ? error.code : "unreachable";
      const isAway = code === "unreachable" || code === "unavailable";
      explain("call", isAway ? undefined : code);
      if (isAway) watchHealth();
      if (!(code in WAITS)) throw error;
    } finally {
      clearTimeout(slow);
      clearTimeout(timer);
      signal.removeEventListener("abort", giveUp);
    }
    await pause();
  }
}

/** @param {string} method @param {string} type @param {Blob} body @param {AbortSignal} signal */
async function post(method, type, body, signal) {
  if (body.size > MAX_REQUEST_BYTES) {
    throw new Refusal({ message: `it is over ${MAX_REQUEST_BYTES >> 10} KiB, which no game is` });
  }
  const headers = new Headers({ "Content-Type": type, "Connect-Protocol-Version": "1" });
  const token = read("token");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const options = { method: "POST", headers, body, signal };
  const response = await fetch(`regicide_api.v1.${method}`, options);
  if (response.ok) return response;
  const fallback = { message: `the server answered ${response.status} ${response.statusText}` };
  throw new Refusal(await response.json().catch(() => fallback));
}

/** @param {Response} response */
async function* envelopes(response) {
  const reader = response.body?.getReader();
  let bytes = new Uint8Array();
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    const joined = new Uint8Array(bytes.length + part.value.length);
    joined.set(bytes);
    joined.set(part.value, bytes.length);
    bytes = joined;
    while (bytes.length >= ENVELOPE_BYTES) {
      const head = new DataView(bytes.buffer, bytes.byteOffset);
      const end = ENVELOPE_BYTES + head.getUint32(1);
      if (bytes.length < end) break;
      const text = new TextDecoder().decode(bytes.subarray(ENVELOPE_BYTES, end));
      yield { flags: head.getUint8(0), value: JSON.parse(text) };
      bytes = bytes.subarray(end);
    }
  }
}
